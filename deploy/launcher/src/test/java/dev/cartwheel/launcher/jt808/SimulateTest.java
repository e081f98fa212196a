package dev.cartwheel.launcher.jt808;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.servers.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class SimulateTest {
    private static final InetSocketAddress LOOPBACK =
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    --terminals=0                | there must be 1 to 60000 terminals
                    --version=2012               | the version must be 2011, 2013 or 2019, not 2012
                    --interval=0.0001            | the interval must be 0, or from 0.001 to 86400 seconds
                    --route=120.15,30.25         | a point is a latitude within 90 and then a longitude within 180
                    --around=Hangzhou            | a point looks like 30.25,120.15, not Hangzhou
                    --speed=-1                   | the speed must be from 0 to 6553 km/h
                    --first-number=999999999999  | a 2013 header holds 12 digits, too few for 1000000000000
                    """)
    void aBadOptionIsRefusedBeforeAnythingStarts(String option, String message) {
        Simulate command = CommandLine.populateCommand(new Simulate(), option);

        assertThatThrownBy(() -> command.plan(LOOPBACK))
                .isInstanceOf(Failure.class)
                .hasMessage("Cannot simulate: " + message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"7611", "127.0.0.1", "127.0.0.1:99999", "127.0.0.1:x"})
    void anAddressNeedsAHostAndAPort(String address) {
        assertThatThrownBy(() -> Simulate.address(address))
                .hasMessage("--to must be HOST:PORT, not " + address);
    }

    @Test
    void onlyMissingTerminalsAreProvisioned() throws IOException {
        List<String> puts = new CopyOnWriteArrayList<>();
        HttpServer server =
                HttpServer.create(
                        LOOPBACK,
                        0,
                        "/",
                        exchange -> {
                            String path = exchange.getRequestURI().getPath();
                            boolean put = exchange.getRequestMethod().equals("PUT");
                            if (put)
                                puts.add(
                                        path
                                                + " "
                                                + new String(
                                                        exchange.getRequestBody().readAllBytes(),
                                                        StandardCharsets.UTF_8));
                            exchange.sendResponseHeaders(
                                    put || path.endsWith("/1") ? 200 : 404, -1);
                            exchange.close();
                        });
        server.start();
        try {
            Provisioning.ensure(
                    Api.at(URI.create("http://127.0.0.1:" + server.getAddress().getPort())),
                    List.of("1", "2"),
                    null);
        } finally {
            server.stop(0);
        }

        assertThat(puts).containsExactly("/api/v1/terminals/2 {\"plate\":\"SIM000002\"}");
    }
}
