package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.TerminalNumber;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.Reply;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** A small platform on loopback, on TCP and UDP, whose faults a test can script. */
final class Platform implements AutoCloseable {
    static final String CODE = "OPEN";

    final List<Packet> received = new CopyOnWriteArrayList<>();

    /** Frames for which this holds are recorded but not answered. */
    volatile Predicate<Packet> ignoring = _ -> false;

    volatile int reportResult = Result.SUCCESS;
    volatile int registerResult = RegisterReply.SUCCESS;

    private final ServerSocket tcp = new ServerSocket(0, 500, InetAddress.getLoopbackAddress());
    private final DatagramSocket udp = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final Set<TerminalNumber> authenticated = ConcurrentHashMap.newKeySet();
    private volatile Peer latest;

    private interface Io {
        void run() throws IOException;
    }

    private interface Outlet {
        void send(byte[] bytes) throws IOException;
    }

    private record Peer(Address address, Outlet outlet) {
        void send(Message message, int serial) throws IOException {
            ByteBuf out = Unpooled.buffer();
            new FrameWriter().write(out, Protocol.standard().encode(message, address, serial));
            outlet.send(ByteBufUtil.getBytes(out));
        }
    }

    Platform() throws IOException {
        repeat(() -> {
            Socket socket = tcp.accept();
            sockets.add(socket);
            ByteBuf in = Unpooled.buffer();
            repeat(() -> {
                if (in.writeBytes(socket.getInputStream(), 4096) < 0)
                    throw new IOException("closed");
                serve(in, socket.getOutputStream()::write);
            });
        });
        repeat(() -> {
            var packet = new DatagramPacket(new byte[4096], 4096);
            udp.receive(packet);
            serve(
                    Unpooled.wrappedBuffer(packet.getData(), 0, packet.getLength()),
                    bytes ->
                            udp.send(
                                    new DatagramPacket(
                                            bytes, bytes.length, packet.getSocketAddress())));
        });
    }

    private static void repeat(Io step) {
        Thread.startVirtualThread(() -> {
            try {
                while (true) step.run();
            } catch (IOException closed) {
                // The socket was closed, which is how each loop ends.
            }
        });
    }

    Plan plan(boolean overUdp) {
        var address =
                (InetSocketAddress)
                        (overUdp ? udp.getLocalSocketAddress() : tcp.getLocalSocketAddress());
        return Plan.forGateway(address)
                .udp(overUdp)
                .reportEvery(Duration.ofMillis(10))
                .resendAfter(Duration.ofMillis(200))
                .recording();
    }

    private void serve(ByteBuf in, Outlet outlet) throws IOException {
        var reader = FrameReader.strict();
        while (reader.next(in) == FrameReader.Outcome.FRAME) {
            Packet packet = Protocol.standard().decode(reader.frame());
            var peer = new Peer(packet.header().address(), outlet);
            latest = peer;
            received.add(packet);
            if (!ignoring.test(packet) && !(packet.body() instanceof Reply))
                peer.send(answer(packet), 0);
        }
    }

    private Message answer(Packet packet) {
        Header header = packet.header();
        TerminalNumber number = header.address().number();
        if (packet.body() instanceof Register)
            return new RegisterReply(header.serial(), registerResult, CODE);
        if (packet.body() instanceof Authenticate request && request.authCode().equals(CODE))
            authenticated.add(number);
        int result = packet.body() instanceof Location ? reportResult : Result.SUCCESS;
        return new PlatformReply(
                header.serial(),
                header.messageId(),
                authenticated.contains(number) ? result : Result.FAILURE);
    }

    /** Sends to the terminal that spoke last. */
    void send(Message message, int serial) throws IOException {
        latest.send(message, serial);
    }

    <T extends Message> List<T> all(Class<T> type) {
        return received.stream()
                .map(Packet::body)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** Drops every connection and forgets every session. */
    void restart() throws IOException {
        authenticated.clear();
        for (Socket socket : sockets) socket.close();
    }

    @Override
    public void close() throws IOException {
        tcp.close();
        udp.close();
        restart();
    }
}
