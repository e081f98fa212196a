package dev.cartwheel.launcher.drill;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.demo.Crowd;
import dev.cartwheel.launcher.drill.History.Answer;
import dev.cartwheel.launcher.drill.History.Exchange;
import dev.cartwheel.launcher.drill.History.Pay;
import dev.cartwheel.launcher.drill.History.Request;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/**
 * Sends requests to the gateways in turn, repeats them until answered, and records each attempt.
 */
final class Clients {
    private final long began = System.nanoTime();
    private final Collection<Exchange> exchanges = new ConcurrentLinkedQueue<>();
    private final AtomicInteger turn = new AtomicInteger();
    private final List<URI> gateways;

    Clients(List<URI> gateways) {
        this.gateways = gateways;
    }

    /** The history's time. */
    long now() {
        return Duration.ofNanos(System.nanoTime() - began).toMillis();
    }

    Collection<Exchange> exchanges() {
        return exchanges;
    }

    Reply ask(Api caller, Request request, Function<Api, Reply> send) {
        return askUntil(caller, request, send, _ -> true);
    }

    Reply askUntil(
            Api caller, Request request, Function<Api, Reply> send, Predicate<Reply> awaited) {
        return Crowd.until(() -> attempt(caller, request, send), awaited);
    }

    private Reply attempt(Api caller, Request request, Function<Api, Reply> send) {
        URI gateway = gateways.get(Math.floorMod(turn.getAndIncrement(), gateways.size()));
        long sentAt = now();
        try {
            Reply reply = send.apply(caller.movedTo(gateway));
            exchanges.add(new Exchange(sentAt, now(), request, answer(request, reply)));
            return reply;
        } catch (UncheckedIOException e) {
            int status =
                    e.getCause() instanceof HttpTimeoutException ? Answer.TIMED_OUT : Answer.BROKEN;
            exchanges.add(
                    new Exchange(sentAt, now(), request, new Answer(status, "", "", false, false)));
            throw e;
        }
    }

    private static Answer answer(Request request, Reply reply) {
        boolean retryAfter = reply.header("Retry-After").isPresent();
        if (!reply.isSuccess())
            return new Answer(reply.status(), "", reply.code(), false, retryAfter);
        JsonNode body = reply.json();
        return new Answer(
                reply.status(),
                body.has("timeline") ? body.path("id").asString() : "",
                body.path(request instanceof Pay ? "outcome" : "status").asString(),
                reply.header("Idempotent-Replayed").isPresent(),
                retryAfter);
    }
}
