package dev.cartwheel.jt808;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.TerminalReply;
import dev.cartwheel.servers.Loopback;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A terminal that does exactly what a test tells it, a frame at a time. */
final class Device implements AutoCloseable {
    static final String CODE = "DEMOCODE";

    private static final Protocol PROTOCOL = Protocol.standard();
    private static final Duration PATIENCE = Duration.ofSeconds(40);

    final Address address;
    private final Socket tcp;
    private final DatagramSocket udp;
    private final ByteBuf unread = Unpooled.wrappedBuffer(new byte[1 << 17]).clear();
    private final FrameReader reader = FrameReader.strict();
    private int serial = 1;
    private boolean closedByPeer;

    private Device(Address address, Socket tcp, DatagramSocket udp) {
        this.address = address;
        this.tcp = tcp;
        this.udp = udp;
    }

    static Device over(Socket socket, Address address) {
        return new Device(address, socket, null);
    }

    static Device overTcp(Address address, int port) {
        try {
            var socket = new Socket(Loopback.ADDRESS, port);
            socket.setTcpNoDelay(true);
            return over(socket, address);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Device overUdp(Address address, int port) {
        try {
            var socket = new DatagramSocket(new InetSocketAddress(Loopback.ADDRESS, 0));
            socket.connect(new InetSocketAddress(Loopback.ADDRESS, port));
            return new Device(address, null, socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Bytes wire(Header header, Bytes body) {
        ByteBuf out = Unpooled.wrappedBuffer(new byte[FrameReader.MAX_WIRE_LENGTH]).clear();
        new FrameWriter().write(out, header, body);
        return Bytes.copyOf(ByteBufUtil.getBytes(out));
    }

    /** The frames of a message, which take the next serials. */
    List<Bytes> frames(Message message, int pieceBytes) {
        Bytes body = PROTOCOL.encode(message, address.version());
        int total = Math.max(1, Math.ceilDiv(body.length(), pieceBytes));
        List<Bytes> frames = new ArrayList<>();
        for (int i = 0; i < total; i++) {
            var header =
                    new Header(
                            message.messageId(),
                            address,
                            serial++ & 0xFFFF,
                            0,
                            total == 1 ? 0 : total,
                            total == 1 ? 0 : i + 1);
            frames.add(
                    wire(
                            header,
                            body.slice(
                                    i * pieceBytes,
                                    Math.min(pieceBytes, body.length() - i * pieceBytes))));
        }
        return frames;
    }

    Bytes frame(Message message) {
        return Bytes.join(frames(message, Header.MAX_BODY));
    }

    Device authenticated() {
        assertThat(result(new Authenticate(CODE))).isEqualTo(Result.SUCCESS);
        return this;
    }

    RegisterReply register(String hardwareId) {
        send(new Register(33, 100, "70001", "DEMO-1", hardwareId, 1, "测A00001", null));
        return next(RegisterReply.class);
    }

    void send(Message message) {
        write(frame(message));
    }

    /** Sends a message, and gives the result of the general reply that must come next. */
    int result(Message message) {
        int sent = serial & 0xFFFF;
        send(message);
        PlatformReply reply = next(PlatformReply.class);
        assertThat(List.of(reply.replySerial(), reply.replyId()))
                .containsExactly(sent, message.messageId());
        return reply.result();
    }

    void report(Message... messages) {
        for (Message message : messages) {
            assertThat(result(message)).isEqualTo(Result.SUCCESS);
        }
    }

    void reply(Packet to, int result) {
        send(new TerminalReply(to.header().serial(), to.header().messageId(), result));
    }

    void write(String hex) {
        write(Bytes.ofHex(hex));
    }

    void write(Bytes bytes) {
        try {
            if (tcp != null) {
                tcp.getOutputStream().write(bytes.toArray());
            } else {
                udp.send(new java.net.DatagramPacket(bytes.toArray(), bytes.length()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    <T extends Message> T next(Class<T> type) {
        return type.cast(next().body());
    }

    Packet next() {
        return poll(PATIENCE)
                .orElseThrow(() ->
                        new AssertionError(
                                closedByPeer
                                        ? "The gateway closed the connection"
                                        : "No frame came"));
    }

    /** The next frame must be this one, but for the platform's own serial. */
    void expect(String hex) {
        var expected = FrameReader.strict();
        assertThat(expected.next(Unpooled.wrappedBuffer(Bytes.ofHex(hex).toArray())))
                .isEqualTo(FrameReader.Outcome.FRAME);
        Header header = next().header();
        var renumbered =
                new Header(header.messageId(), header.address(), expected.frame().serial());
        assertThat(wire(renumbered, reader.frame().body()).hex()).isEqualTo(hex);
    }

    void expectSilence(Duration time) {
        assertThat(poll(time)).isEmpty();
        assertThat(closedByPeer).isFalse();
    }

    void expectClose() {
        assertThat(poll(PATIENCE)).isEmpty();
        assertThat(closedByPeer).isTrue();
    }

    Optional<Packet> poll(Duration time) {
        while (true) {
            FrameReader.Outcome found = reader.next(unread);
            if (found == FrameReader.Outcome.FRAME) {
                return Optional.of(PROTOCOL.decode(reader.frame()));
            }
            assertThat(found).isEqualTo(FrameReader.Outcome.INCOMPLETE);
            if (!read(time)) {
                return Optional.empty();
            }
        }
    }

    @Override
    public void close() throws IOException {
        (tcp != null ? tcp : udp).close();
    }

    private boolean read(Duration time) {
        byte[] chunk = new byte[1 << 16];
        int count;
        try {
            if (tcp != null) {
                tcp.setSoTimeout((int) time.toMillis());
                count = tcp.getInputStream().read(chunk);
            } else {
                var datagram = new java.net.DatagramPacket(chunk, chunk.length);
                udp.setSoTimeout((int) time.toMillis());
                udp.receive(datagram);
                count = datagram.getLength();
            }
        } catch (SocketTimeoutException e) {
            return false;
        } catch (IOException e) {
            count = -1;
        }
        closedByPeer = count < 0;
        unread.discardReadBytes().writeBytes(chunk, 0, Math.max(0, count));
        return count > 0;
    }
}
