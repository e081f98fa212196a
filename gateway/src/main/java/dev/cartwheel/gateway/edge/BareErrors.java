package dev.cartwheel.gateway.edge;

import dev.cartwheel.web.Problem;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;

/**
 * Gives a body to the empty errors that Netty and Spring send for a request they cannot parse. No
 * exception handler ever sees those.
 */
@ChannelHandler.Sharable
final class BareErrors extends ChannelOutboundHandlerAdapter {

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        context.write(
                message instanceof FullHttpResponse reply && isBare(reply)
                        ? filled(reply)
                        : message,
                promise);
    }

    private static boolean isBare(FullHttpResponse reply) {
        return reply.status().code() >= 400
                && !reply.content().isReadable()
                && !reply.headers().contains(HttpHeaderNames.CONTENT_TYPE);
    }

    private static FullHttpResponse filled(FullHttpResponse bare) {
        byte[] body = Statuses.problem(bare.status().code()).toJson();
        FullHttpResponse reply = bare.replace(Unpooled.wrappedBuffer(body));
        bare.release();
        reply.headers()
                .remove(HttpHeaderNames.TRANSFER_ENCODING)
                .set(HttpHeaderNames.CONTENT_TYPE, Problem.MEDIA_TYPE)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
        return reply;
    }
}
