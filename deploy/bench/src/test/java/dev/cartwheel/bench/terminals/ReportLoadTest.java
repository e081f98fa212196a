package dev.cartwheel.bench.terminals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.bench.harness.Contender;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.servers.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportLoadTest {
    @AutoClose private final ReportLoad load = new ReportLoad(5, 16);

    @Test
    void aRunCountsEveryReportAndEndsWithNoneInFlight() throws IOException {
        OtherServer server;
        try (var workbench = new Workbench("test", _ -> {})) {
            server = OtherServer.acknowledging(workbench, load);
            Contender.Run first = server.run(Duration.ZERO);
            Contender.Run second = server.run(Duration.ofMillis(200));

            assertThat(first.operations()).isEqualTo(5 * 16);
            assertThat(load.vans().stream().mapToLong(Van::acknowledged).sum())
                    .isEqualTo(first.operations() + second.operations());
            assertThat(load.vans()).allMatch(van -> van.awaited() == 0);
            assertThat(server.compilation()).isPositive();
        }
        assertThat(server.process().onExit()).succeedsWithin(Duration.ofSeconds(30));
    }

    @ParameterizedTest
    @CsvSource({"7, 0, 0", "7, 1, 1", "7, 2, 0", "8, 1, 0"})
    void onlyTheFirstSuccessForATerminalsOwnReportCounts(String to, int serial, int result) {
        var van = new Van(7);
        van.report();
        van.report();
        van.hear(reply("7", 0, 0));

        assertThatThrownBy(() -> van.hear(reply(to, serial, result))).isInstanceOf(Failure.class);
        assertThat(van.acknowledged()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "192.0.2.1:7100, 1, ADDRESS",
        "127.0.0.1, 1, ADDRESS",
        "127.0.0.1:99999, 1, ADDRESS",
        "'', 1, ADDRESS",
        "127.0.0.1:7100, '', PID"
    })
    void anotherServerMustBeAProcessOfThisMachine(String address, String pid, String wrong) {
        assertThatThrownBy(() ->
                        OtherServer.given(
                                Map.of(OtherServer.ADDRESS, address, OtherServer.PID, pid), load))
                .hasMessageStartingWith("CARTWHEEL_BENCH_JT808_" + wrong);
    }

    private static Packet reply(String to, int serial, int result) {
        return new Packet(
                new Header(0x8001, Address.of(to, Version.V2013), 0),
                new PlatformReply(serial, Location.ID, result));
    }
}
