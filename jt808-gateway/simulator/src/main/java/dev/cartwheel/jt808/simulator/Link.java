package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.jt808.protocol.frame.Outgoing;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/** Keeps one {@link Device} connected, over TCP or UDP. Used only on the fleet's thread. */
final class Link {
    private static final long FIRST_RETRY_MILLIS = 100;
    private static final long LAST_RETRY_MILLIS = 2000;

    /** What the links of a fleet have in common. */
    record Shared(
            Plan plan,
            EventLoop loop,
            FrameReader reader,
            FrameWriter writer,
            Tally tally,
            LongSupplier clock) {}

    final Device device;
    private final Shared shared;
    private @Nullable Channel channel;
    private boolean unflushed;
    private long retryAt;
    private long retryMillis = FIRST_RETRY_MILLIS;

    Link(Shared shared, int index, Address address) {
        this.shared = shared;
        device = new Device(shared.plan(), index, new Uplink(address, this::write), shared.tally());
    }

    boolean wantsToConnect(long now) {
        return channel == null && now >= retryAt;
    }

    void connect() {
        boolean udp = shared.plan().udp;
        ChannelFuture connecting =
                new Bootstrap()
                        .group(shared.loop())
                        .channel(udp ? NioDatagramChannel.class : NioSocketChannel.class)
                        .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 5000)
                        .option(
                                ChannelOption.RECVBUF_ALLOCATOR,
                                new FixedRecvByteBufAllocator(4096))
                        // Room for the largest window of reports between two flushes.
                        .option(
                                ChannelOption.WRITE_BUFFER_WATER_MARK,
                                new WriteBufferWaterMark(128 << 10, 256 << 10))
                        .handler(new Handlers())
                        .connect(shared.plan().gateway);
        channel = connecting.channel();
        connecting.addListener(done -> {
            if (done.isSuccess()) {
                device.connected(now());
                flush();
                connecting.channel().closeFuture().addListener(_ -> lost());
            } else {
                note(done.cause());
                lost();
            }
        });
    }

    /** Drops the connection, and stays away for a while. */
    void disconnect(long millis) {
        retryAt = now() + millis;
        if (channel != null) {
            var _ = channel.close();
        }
    }

    void advance(long now) {
        if (device.isOnline()) retryMillis = FIRST_RETRY_MILLIS;
        if (device.hasLostPatience(now)) {
            shared.tally().lastProblem = "the gateway does not answer";
            disconnect(0);
        }
        device.advance(now);
        flush();
    }

    private void lost() {
        channel = null;
        device.disconnected();
        retryAt = Math.max(retryAt, now() + retryMillis);
        retryMillis = Math.min(2 * retryMillis, LAST_RETRY_MILLIS);
    }

    private void write(Outgoing message, int index) {
        // A frame dropped while the socket is full is like one lost on the air: it is sent again.
        if (channel == null || !channel.isWritable()) return;
        ByteBuf frame = channel.alloc().ioBuffer(128);
        shared.writer().write(frame, message, index);
        var _ = channel.write(frame, channel.voidPromise());
        unflushed = true;
    }

    private void flush() {
        if (unflushed && channel != null) channel.flush();
        unflushed = false;
    }

    private void note(Throwable cause) {
        shared.tally().lastProblem =
                Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }

    private long now() {
        return shared.clock().getAsLong();
    }

    private final class Handlers extends ChannelInitializer<Channel> {
        @Override
        protected void initChannel(Channel fresh) {
            Plan plan = shared.plan();
            if (plan.tls != null) {
                SSLEngine engine = plan.tls.createSSLEngine();
                engine.setUseClientMode(true);
                fresh.pipeline().addLast(new SslHandler(engine));
            }
            fresh.pipeline().addLast(new Inbound());
        }
    }

    private final class Inbound extends ByteToMessageDecoder {
        @Override
        public void channelRead(ChannelHandlerContext context, Object read) throws Exception {
            super.channelRead(
                    context, read instanceof DatagramPacket packet ? packet.content() : read);
        }

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
            FrameReader reader = shared.reader();
            long now = now();
            for (var outcome = reader.next(in);
                    outcome != FrameReader.Outcome.INCOMPLETE;
                    outcome = reader.next(in)) {
                if (outcome == FrameReader.Outcome.FRAME)
                    device.receive(reader.frame().header(), reader.frame().body(), now);
            }
            device.advance(now);
            flush();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            note(cause);
            var _ = context.close();
        }
    }
}
