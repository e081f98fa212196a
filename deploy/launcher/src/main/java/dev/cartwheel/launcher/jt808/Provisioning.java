package dev.cartwheel.launcher.jt808;

import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.servers.Wait;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Makes simulated terminals known to a gateway, through its public API. */
public final class Provisioning {
    private static final int AT_ONCE = 8;
    private static final int ATTEMPTS = 10;

    private Provisioning() {}

    /** Adds those that are missing. One that exists may be a real vehicle, and is left as it is. */
    public static void ensure(Api operator, List<String> numbers, @Nullable String authCode) {
        numbers.stream()
                .gather(
                        Gatherers.mapConcurrent(
                                AT_ONCE, number -> ensure(operator, number, authCode)))
                .forEach(Reply::successful);
    }

    private static Reply ensure(Api operator, String number, @Nullable String authCode) {
        String path = "/terminals/" + number;
        Reply existing = patiently(() -> operator.get(path));
        if (existing.status() != 404) return existing;
        return patiently(() ->
                operator.put(path, new Terminal(SimulatedTerminal.plateOf(number), authCode)));
    }

    private static Reply patiently(Supplier<Reply> request) {
        Reply reply = request.get();
        for (int attempt = 1;
                attempt < ATTEMPTS && reply.header("Retry-After").isPresent();
                attempt++) {
            Wait.pause(Duration.ofSeconds(1));
            reply = request.get();
        }
        return reply;
    }

    private record Terminal(String plate, @Nullable String authCode) {}
}
