package dev.cartwheel.jt808;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.LocationMessage.QueryLocation;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Heartbeat;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import dev.cartwheel.servers.Kafka;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.TestServers;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

class OutageTest extends GatewayTest {
    private static final int LIMIT_BYTES = 32 << 10;

    @Test
    void whileKafkaIsFrozenNothingIsAcknowledgedAndLittleIsHeld() {
        Extra server = server("max-unconfirmed", LIMIT_BYTES + "B", "idle-timeout", "2s");
        Device busy = online(number, Version.V2013, server.port());
        busy.report(fix(ago(5000), 0));
        Instant start = ago(4000);
        Bytes backlog =
                Bytes.join(
                        IntStream.range(0, 900)
                                .mapToObj(i -> busy.frame(fix(start.plusSeconds(i), 0)))
                                .toList());
        Kafka kafka = TestServers.kafka();
        kafka.pause();
        try {
            busy.write(backlog);
            busy.expectSilence(Duration.ofSeconds(3));

            assertThat(counted(server.metrics(), "messages", "id", "0x0200")).isLessThan(500);
            assertThat(server.metrics().get("cartwheel.terminal.unconfirmed").gauge().value())
                    .isBetween(1.0 * LIMIT_BYTES, 2.0 * LIMIT_BYTES);
            for (int i = 0; i < 8; i++) {
                Device newcomer = online(newNumber(), Version.V2013, server.port());
                newcomer.report(new Heartbeat());
                newcomer.write(Bytes.join(Collections.nCopies(90, newcomer.frame(fix(start, 0)))));
            }
            await().until(() -> counted(server.metrics(), "dropped", "reason", "kafka-behind") > 0);
            assertThat(server.metrics().get("cartwheel.terminal.unconfirmed").gauge().value())
                    .isLessThan(2.5 * LIMIT_BYTES);
        } finally {
            kafka.resume();
        }

        assertThat(busy.next(PlatformReply.class).result()).isZero();
    }

    @Test
    void aReportOutlivesTheBrokerThatItWasWaitingFor() {
        Device device = online();
        device.report(fix(ago(20), 0));
        TestServers.kafka().kill();
        try {
            device.send(fix(ago(10), 0));
            device.expectSilence(Duration.ofSeconds(1));
        } finally {
            TestServers.kafka();
        }
        assertThat(device.next(PlatformReply.class).result()).isZero();
        track(number, 2);
    }

    @Test
    void withMySqlDownReportsFlowAndNoCodeIsCalledWrong() throws IOException {
        Device connected = online();
        String leaver = newNumber();
        Device leaving = online(leaver, Version.V2013, PORT);
        MYSQL_LINK.refuse();
        try {
            leaving.close();
            connected.report(fix(ago(5), 0));
            Device arriving = connect(leaver, PORT);
            arriving.send(new Authenticate(Device.CODE));
            arriving.expectClose();
        } finally {
            MYSQL_LINK.restore();
            // The pool does not test a connection that was used in the last half second.
            GATEWAY.getBean(HikariDataSource.class).getHikariPoolMXBean().softEvictConnections();
        }
        await().ignoreExceptions().until(() -> terminal(number).has("position"));
        awaitOnline(leaver, false);
        assertThat(terminal(number).path("online").asBoolean()).isTrue();
    }

    @Test
    void aSessionFollowsItsRowEvenWhenNoHintComes() {
        String presumedDead = newNumber();
        Device alive = online(presumedDead, Version.V2013, PORT);
        Device replaced = online();
        SQL.update("INSERT INTO server_instance VALUES (7, UTC_TIMESTAMP() - INTERVAL 1 HOUR)");
        SQL.update("UPDATE terminal SET instance = 7, session_id = 7 WHERE number = ?", number);
        SQL.update("UPDATE terminal SET instance = NULL WHERE number = ?", presumedDead);

        replaced.expectClose();
        awaitOnline(number, false);
        awaitOnline(presumedDead, true);
        alive.report(new Heartbeat());
    }

    @Test
    void anotherInstanceTakesOverATerminalAndItsCommands() {
        int port = Loopback.freePort();
        ConfigurableApplicationContext other =
                closing(start("cartwheel.role=server", "cartwheel.terminals.ports=" + port));
        assertThat(other.getBeansOfType(BatchConsumer.class)).isEmpty();
        Device first = online();
        String command = API.command(number, "{messageId:'0x8300',body:{flags:4,text:'hello'}}");
        Message unanswered = first.next().body();

        Device second = connect(number, port).authenticated();

        first.expectClose();
        Packet again = second.next();
        assertThat(again.body()).isEqualTo(unanswered);
        second.reply(again, 0);
        assertThat(API.ended(command).path("status").asString()).isEqualTo("SUCCEEDED");
        API.command(number, "{messageId:'0x8201'}");
        assertThat(second.next().body()).isEqualTo(new QueryLocation());
        assertThat(terminal(number).path("online").asBoolean()).isTrue();

        other.close();
        assertThat(terminal(number).path("online").asBoolean()).isFalse();
    }
}
