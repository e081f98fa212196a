package dev.cartwheel.jt808.server;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.jt808.protocol.frame.Frame;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.util.NetUtil;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The last handler of a TCP connection, and after the first bytes its only one besides TLS. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends in exceptionCaught.
final class TcpLink extends ChannelInboundHandlerAdapter implements Link {
    /** Reading pauses long before this, but epoll delivers all that a closing peer has sent. */
    private static final int MAX_HELD_BYTES = 64 << 10;

    private final Worker worker;
    private final SocketChannel channel;
    private @Nullable Connection connection;

    /** The start of a frame, or frames that wait for the registry. */
    private byte @Nullable [] held;

    private @Nullable String proxiedPeer;
    private boolean written;

    TcpLink(Worker worker, SocketChannel channel) {
        this.worker = worker;
        this.channel = channel;
    }

    /** Whether there was room for another connection. */
    boolean open() {
        connection = worker.open(this);
        return connection != null;
    }

    void close(Tally.Close reason) {
        requireNonNull(connection).close(reason);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            if (message instanceof HAProxyMessage header) {
                // A proxy's own health check names no source.
                proxiedPeer =
                        header.sourceAddress() == null
                                ? null
                                : NetUtil.toSocketAddressString(
                                        header.sourceAddress(), header.sourcePort());
            } else if (held == null) {
                read((ByteBuf) message);
            } else {
                read(
                        Unpooled.copiedBuffer(
                                Unpooled.wrappedBuffer(held),
                                Unpooled.wrappedBuffer(ByteBufUtil.getBytes((ByteBuf) message))));
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        updateReading();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        close(Tally.Close.PEER);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        worker.failed(cause);
        close(cause instanceof IOException ? Tally.Close.PEER : Tally.Close.ERROR);
    }

    @Override
    public void write(ByteBuf frames) {
        if (requireNonNull(connection).isClosed()) {
            frames.release();
        } else {
            written = true;
            channel.write(frames, channel.voidPromise());
        }
    }

    @Override
    public void flush() {
        if (written) {
            written = false;
            channel.flush();
        }
        updateReading();
    }

    @Override
    public boolean isWritable() {
        return channel.isWritable();
    }

    @Override
    public void resume() {
        read(held == null ? Unpooled.EMPTY_BUFFER : Unpooled.wrappedBuffer(held));
    }

    @Override
    public String peer() {
        return proxiedPeer != null
                ? proxiedPeer
                : NetUtil.toSocketAddressString(channel.remoteAddress());
    }

    @Override
    public void close() {
        held = null;
        channel.flush();
        channel.close();
    }

    private void read(ByteBuf in) {
        Connection reader = requireNonNull(connection);
        held = null;
        try {
            Frame frame;
            while (!reader.asking && !reader.isClosed() && (frame = worker.nextFrame(in)) != null) {
                reader.receive(frame);
            }
            if (in.isReadable() && in.readableBytes() <= MAX_HELD_BYTES && !reader.isClosed()) {
                held = ByteBufUtil.getBytes(in);
            }
        } finally {
            reader.endOfRead();
        }
    }

    private void updateReading() {
        Connection reader = requireNonNull(connection);
        boolean wanted =
                channel.isWritable() && !reader.isBehind() && !(reader.asking && held != null);
        if (wanted != channel.config().isAutoRead()) {
            channel.config().setAutoRead(wanted);
        }
    }
}
