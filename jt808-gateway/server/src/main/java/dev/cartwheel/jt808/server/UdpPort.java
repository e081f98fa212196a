package dev.cartwheel.jt808.server;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.TerminalNumber;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * The terminals of one UDP port. A session belongs to the address that it authenticated from, so a
 * frame from anywhere else is a stranger's. Nothing is kept of a stranger once it is answered.
 *
 * <p>A stranger's address may be forged, so only one frame of its datagram is heard: the rest could
 * draw thousands of replies, or take as many connections.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write ends in exceptionCaught.
final class UdpPort extends SimpleChannelInboundHandler<DatagramPacket> {
    private final Worker worker;
    private final Channel channel;
    private final Map<Peer, Connection> peers = new HashMap<>();

    private record Peer(InetSocketAddress address, TerminalNumber number) {}

    UdpPort(Worker worker, Channel channel) {
        this.worker = worker;
        this.channel = channel;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
        boolean heardStranger = false;
        Frame frame;
        while ((frame = worker.nextFrame(datagram.content())) != null) {
            var peer = new Peer(datagram.sender(), frame.address().number());
            Connection known = peers.get(peer);
            if (known == null || known.session() == null) {
                if (heardStranger) {
                    worker.tally.dropped(Tally.Drop.AUTHENTICATING);
                    continue;
                }
                heardStranger = true;
            }
            Connection connection =
                    peers.computeIfAbsent(peer, _ -> worker.open(new UdpLink(peer)));
            // UDP cannot be paused, so what a socket would have held back is left to be resent.
            if (connection == null) {
                worker.tally.dropped(Tally.Drop.TOO_MANY_CONNECTIONS);
            } else if (connection.asking) {
                worker.tally.dropped(Tally.Drop.AUTHENTICATING);
            } else if (connection.isBehind()) {
                worker.tally.dropped(Tally.Drop.KAFKA_BEHIND);
            } else {
                receive(connection, frame);
            }
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        worker.failed(cause);
    }

    private static void receive(Connection connection, Frame frame) {
        try {
            connection.receive(frame);
        } finally {
            connection.endOfRead();
            forgetStranger(connection);
        }
    }

    private static void forgetStranger(Connection connection) {
        if (connection.session() == null && !connection.asking) {
            connection.release();
        }
    }

    private final class UdpLink implements Link {
        private final Peer peer;
        private boolean closed;

        UdpLink(Peer peer) {
            this.peer = peer;
        }

        @Override
        public void write(ByteBuf frames) {
            if (closed || !channel.isWritable()) {
                frames.release();
            } else {
                // A void promise would close the port for everyone when one datagram fails.
                channel.writeAndFlush(new DatagramPacket(frames, peer.address()));
            }
        }

        @Override
        public void flush() {}

        @Override
        public boolean isWritable() {
            return channel.isWritable();
        }

        @Override
        public void resume() {
            if (!closed) {
                forgetStranger(requireNonNull(peers.get(peer)));
            }
        }

        @Override
        public String peer() {
            return NetUtil.toSocketAddressString(peer.address());
        }

        @Override
        public void close() {
            closed = true;
            peers.remove(peer);
        }
    }
}
