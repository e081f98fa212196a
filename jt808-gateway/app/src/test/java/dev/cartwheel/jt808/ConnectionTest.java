package dev.cartwheel.jt808;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage.QueryLocation;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Heartbeat;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.QueryServerTime;
import dev.cartwheel.jt808.protocol.session.SessionMessage.ServerTime;
import dev.cartwheel.jt808.protocol.session.SessionMessage.TerminalReply;
import dev.cartwheel.servers.Certificate;
import dev.cartwheel.servers.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

class ConnectionTest extends GatewayTest {
    private static final Duration A_WHILE = Duration.ofMillis(400);

    @Test
    void framesAreFoundHoweverTheyAreCutAndWhateverLiesBetween() {
        Device device = online();
        var random = new Random(808);
        Instant start = ago(1000);
        List<Bytes> parts = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            parts.add(device.frame(fix(start.plusSeconds(i), 0)));
            parts.add(
                    Bytes.copyOf(
                            "(noise)"
                                    .repeat(i % 50 == 0 ? 500 : random.nextInt(3))
                                    .getBytes(US_ASCII)));
        }
        Bytes stream = Bytes.join(parts);
        for (int at = 0; at < stream.length(); ) {
            int length =
                    Math.min(
                            stream.length() - at,
                            1 + random.nextInt(random.nextBoolean() ? 5 : 400));
            device.write(stream.slice(at, length));
            at += length;
        }

        for (int i = 0; i < 200; i++) {
            assertThat(device.next().body()).isEqualTo(new PlatformReply(i + 2, Location.ID, 0));
        }
        track(number, 200);
    }

    @Test
    void badInputIsCountedOrAnsweredAndTheConnectionStays() {
        Extra server = server();
        Device device = online(number, Version.V2013, server.port());
        byte[] damaged = device.frame(fix(ago(9), 0)).toArray();
        damaged[20] ^= 1;
        device.write(Bytes.copyOf(damaged));
        device.write("7e" + "00".repeat(5000) + "7e");

        assertThat(device.result(new RawMessage(Location.ID, Bytes.ofHex("0102"))))
                .isEqualTo(Result.MALFORMED);
        assertThat(device.result(new RawMessage(0x0704, Bytes.ofHex("ffff01ffff"))))
                .isEqualTo(Result.MALFORMED);
        assertThat(device.result(new RawMessage(0x0100, Bytes.EMPTY))).isEqualTo(Result.MALFORMED);
        assertThat(device.result(new QueryLocation())).isEqualTo(Result.UNSUPPORTED);
        device.write(
                Device.wire(
                        new Header(Location.ID, device.address, 9, 1, 0, 0),
                        Bytes.ofHex("00".repeat(128))));
        assertThat(device.next(PlatformReply.class).result()).isEqualTo(Result.UNSUPPORTED);
        device.report(
                new RawMessage(0x0F01, Bytes.EMPTY),
                new RawMessage(0x0F02, Bytes.EMPTY),
                fix(ago(1), 0));

        track(number, 1);
        assertThat(counted(server.metrics(), "dropped", "reason", "bad-checksum")).isEqualTo(1);
        assertThat(counted(server.metrics(), "dropped", "reason", "too-long")).isEqualTo(1);
        assertThat(counted(server.metrics(), "replies", "id", "0x0200", "result", "2"))
                .isEqualTo(1);
        assertThat(counted(server.metrics(), "messages", "id", "other")).isEqualTo(2);
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void randomBodiesBreakNothingAndLeaveTheLogQuiet(CapturedOutput log) {
        Device device = online();
        var random = new Random(1078);
        List<Integer> ids =
                Protocol.standard().types().stream()
                        .map(MessageType::id)
                        .filter(id -> id != 0x0003 && id != 0x0100 && id != 0x0102)
                        .toList();
        for (int round = 0; round < 20; round++) {
            for (int i = 0; i < 200; i++) {
                byte[] body = new byte[random.nextInt(random.nextBoolean() ? 45 : 300)];
                random.nextBytes(body);
                int total = random.nextInt(4) == 0 ? random.nextInt(3) : 0;
                int id = random.nextInt(5) == 0 ? Location.ID : ids.get(random.nextInt(ids.size()));
                device.write(
                        Device.wire(
                                new Header(
                                        id,
                                        device.address,
                                        10_000 + i,
                                        0,
                                        total,
                                        total == 0 ? 0 : random.nextInt(3)),
                                Bytes.copyOf(body)));
            }
            device.write(Device.wire(new Header(0x0F00, device.address, round), Bytes.EMPTY));
            var last = new PlatformReply(round, 0x0F00, 0);
            assertThat(Stream.generate(device::next).anyMatch(next -> next.body().equals(last)))
                    .isTrue();
        }
        // Not now, which is where the undated reports above are filed.
        Instant time = ago(3600);
        device.write(device.frame(fix(time, 0)));

        items("/terminals/" + number + "/positions?from=" + time + "&to=" + time, 1);
        assertThat(
                        API.get("/terminals/" + number + "/positions", "Accept", "text/csv")
                                .text()
                                .lines()
                                .count())
                .isGreaterThan(100);
        assertThat(API.get("/admin/jt808-gateway/dead-letters").ok().findValuesAsString("key"))
                .doesNotContain(number);
        assertThat(log.getAll()).doesNotContain("Serving a terminal", "Exception");
    }

    @Test
    void aTerminalCanAskTheTime() {
        Device device = online(number, Version.V2019, PORT);
        device.send(new QueryServerTime());
        assertThat(device.next(ServerTime.class).time()).isBetween(ago(60), ago(-1));
    }

    @Test
    void aUdpTerminalIsTiedToTheAddressItAuthenticatedFrom() {
        API.put("/terminals/" + number, "{plate:'A1'}").ok();
        Address address = Address.of(number, Version.V2019);
        Device device = closing(Device.overUdp(address, PORT));
        var code = new Authenticate(device.register("T000001").authCode());
        device.report(code, fix(ago(30), 0));
        Device moved = closing(Device.overUdp(address, PORT));
        assertThat(moved.result(fix(ago(20), 0))).isEqualTo(Result.FAILURE);
        assertThat(moved.result(new Authenticate("WRONG"))).isEqualTo(Result.FAILURE);
        device.report(new Heartbeat());

        moved.report(code, fix(ago(10), 0));

        assertThat(device.result(new Heartbeat())).isEqualTo(Result.FAILURE);
        String command = API.command(number, "{messageId:'0x8204'}");
        moved.reply(moved.next(), 0);
        assertThat(API.ended(command).path("status").asString()).isEqualTo("SUCCEEDED");
        track(number, 2);
    }

    @Test
    void aStrangersDatagramDrawsOneReplyAndATerminalsOneForEachFrame() {
        provision(number);
        Device device = closing(Device.overUdp(Address.of(number, Version.V2013), PORT));
        Bytes three = Bytes.join(Collections.nCopies(3, device.frame(new Heartbeat())));

        device.write(three);
        assertThat(device.next(PlatformReply.class).result()).isEqualTo(Result.FAILURE);

        device.authenticated().write(three);
        assertThat(Stream.generate(() -> device.next(PlatformReply.class).result()).limit(3))
                .containsOnly(Result.SUCCESS);
    }

    @Test
    void silenceAndAnonymityAreBounded() {
        Extra server = server("idle-timeout", "1s", "auth-timeout", "1s");
        String overUdp = newNumber();
        provision(overUdp);
        closing(Device.overUdp(Address.of(overUdp, Version.V2013), server.port())).authenticated();
        Device mute = connect(newNumber(), server.port());
        Device idle = online(number, Version.V2013, server.port());
        Device chatty = connect(newNumber(), server.port());

        assertThatThrownBy(() -> Stream.generate(Heartbeat::new).forEach(chatty::result))
                .isInstanceOfAny(AssertionError.class, UncheckedIOException.class);
        mute.expectClose();
        idle.expectClose();
        awaitOnline(number, false);
        awaitOnline(overUdp, false);
        assertThat(counted(server.metrics(), "closed", "reason", "auth-timeout")).isEqualTo(2);
    }

    @Test
    void anyMessageCountsAsActivity() {
        Device device = online(number, Version.V2013, server("idle-timeout", "2s").port());
        for (Message message :
                List.of(
                        new TerminalReply(0, 0x8300, 0),
                        new RawMessage(0x0506, Bytes.EMPTY),
                        new TerminalReply(1, 0x8300, 0))) {
            device.expectSilence(Duration.ofMillis(1100));
            if (message instanceof RawMessage) {
                device.report(message);
            } else {
                device.send(message);
            }
        }
        assertThat(terminal(number).path("online").asBoolean()).isTrue();
    }

    @Test
    void connectionsAreBounded() throws IOException {
        Extra server = server("max-connections", "1");
        Device first = online(number, Version.V2013, server.port());
        connect(number, server.port()).expectClose();
        first.close();
        awaitOnline(number, false);
        connect(number, server.port()).authenticated();
    }

    @Test
    void aTerminalThatDoesNotReadIsNotRead() throws Exception {
        Extra server = server();
        provision(number);
        var socket = new Socket();
        socket.setReceiveBufferSize(4096);
        socket.connect(new InetSocketAddress(Loopback.ADDRESS, server.port()));
        Device device =
                closing(Device.over(socket, Address.of(number, Version.V2013))).authenticated();
        Bytes burst =
                Bytes.join(
                        Collections.nCopies(
                                1000, device.frame(new RawMessage(Location.ID, Bytes.EMPTY))));
        int bursts = 600;
        var writing =
                CompletableFuture.runAsync(
                        () -> Collections.nCopies(bursts, burst).forEach(device::write));

        double[] read = {0};
        await().pollInterval(A_WHILE)
                .until(() -> {
                    double before = read[0];
                    read[0] = counted(server.metrics(), "messages", "id", "0x0200");
                    return before > 0 && before == read[0];
                });
        assertThat(read[0]).isLessThan(bursts * 1000);

        socket.getInputStream().skipNBytes(20L * bursts * 1000);
        writing.get();
        await().until(() -> counted(server.metrics(), "messages", "id", "0x0200") == bursts * 1000);
    }

    @Test
    void tlsAndProxyHeadersShareThePortWithPlainTerminals(@TempDir Path directory)
            throws Exception {
        Certificate certificate = Certificate.generate(directory);
        Extra server =
                server(
                        "trusted-proxies", "10.0.0.1, 127.0.0.0/8",
                        "tls.certificate", certificate.chain().toString(),
                        "tls.private-key", certificate.key().toString());
        online(number, Version.V2013, server.port()).report(fix(ago(40), 0));
        Address address = Address.of(number, Version.V2013);
        closing(
                        Device.over(
                                certificate
                                        .trusted()
                                        .getSocketFactory()
                                        .createSocket(Loopback.ADDRESS, server.port()),
                                address))
                .authenticated()
                .report(fix(ago(30), 0));

        Device version2 = connect(number, server.port());
        version2.write(
                "0d0a0d0a000d0a515549540a2111000c"
                        + "c0000207"
                        + "7f000001"
                        + "1f90"
                        + "1dbb"
                        + version2.frame(new Authenticate(Device.CODE)).hex());
        assertThat(version2.next(PlatformReply.class).result()).isZero();
        assertThat(terminal(number).path("peer").asString()).isEqualTo("192.0.2.7:8080");

        var proxied = new Socket(Loopback.ADDRESS, server.port());
        proxied.getOutputStream()
                .write("PROXY TCP4 192.0.2.9 127.0.0.1 5000 7611\r\n".getBytes(US_ASCII));
        closing(
                        Device.over(
                                certificate
                                        .trusted()
                                        .getSocketFactory()
                                        .createSocket(proxied, Loopback.HOST, server.port(), true),
                                address))
                .authenticated()
                .report(fix(ago(20), 0));
        assertThat(terminal(number).path("peer").asString()).isEqualTo("192.0.2.9:5000");
        track(number, 3);
    }

    @Test
    void aProxyHeaderFromAnyoneElseEndsTheConnection() {
        Device device = connect(number, PORT);
        device.write(
                Bytes.copyOf("PROXY TCP4 192.0.2.9 127.0.0.1 5000 7611\r\n".getBytes(US_ASCII)));
        device.expectClose();
    }

    @Test
    void leniencyIsASetting() {
        Device strict = online();
        byte[] wrongLength = strict.frame(new Heartbeat()).toArray();
        wrongLength[4] ^= 1;
        wrongLength[12] ^= 1;
        strict.write(Bytes.copyOf(wrongLength));
        strict.expectSilence(A_WHILE);

        Device lenient = connect(number, server("lenient", "true").port()).authenticated();
        lenient.write(Bytes.copyOf(wrongLength));
        assertThat(lenient.next(PlatformReply.class).result()).isZero();
    }
}
