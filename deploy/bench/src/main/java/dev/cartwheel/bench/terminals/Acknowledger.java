package dev.cartwheel.bench.terminals;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import dev.cartwheel.servers.Loopback;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/** The least that a Netty server can do: find each frame and answer it, with one write a read. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close ends the connection.
public final class Acknowledger extends ByteToMessageDecoder {
    private static final int REGISTER = 0x0100;

    private final FrameReader reader = FrameReader.strict();
    private final FrameWriter writer = new FrameWriter();
    private int serial;

    private Acknowledger() {}

    /** Takes the port, on loopback. */
    public static void main(String[] args) {
        new ServerBootstrap()
                .group(
                        new MultiThreadIoEventLoopGroup(
                                Runtime.getRuntime().availableProcessors(),
                                NioIoHandler.newFactory()))
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(
                        new ChannelInitializer<>() {
                            @Override
                            protected void initChannel(Channel channel) {
                                channel.pipeline().addLast(new Acknowledger());
                            }
                        })
                .bind(Loopback.ADDRESS, Integer.parseInt(args[0]))
                .syncUninterruptibly();
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> decoded) {
        ByteBuf out = context.alloc().ioBuffer(in.readableBytes());
        while (reader.next(in) == FrameReader.Outcome.FRAME) {
            Frame frame = reader.frame();
            if (frame.messageId() == REGISTER) {
                var reply = new RegisterReply(frame.serial(), RegisterReply.SUCCESS, "ANY");
                writer.write(out, Protocol.standard().encode(reply, frame.address(), serial));
            } else {
                writer.writeGeneralReply(
                        out,
                        frame.address(),
                        serial,
                        frame.serial(),
                        frame.messageId(),
                        Result.SUCCESS);
            }
            serial = (serial + 1) & 0xFFFF;
        }
        context.writeAndFlush(out, context.voidPromise());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        context.close();
    }
}
