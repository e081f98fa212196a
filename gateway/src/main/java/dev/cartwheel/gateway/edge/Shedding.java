package dev.cartwheel.gateway.edge;

import dev.cartwheel.web.Problem;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Refuses new orders as they are decoded, while order-service has no room. In a flood most requests
 * are refused, and routing each one first would take the CPU that the accepted ones need.
 */
final class Shedding extends ChannelInboundHandlerAdapter {
    private static final int SHORT_BODY_BYTES = 64 * 1024;
    private static final byte[] REFUSAL = refusal().toJson();
    private static final Map<String, String> REFUSAL_HEADERS = refusal().headers();

    private final BooleanSupplier shouldShed;
    private final Runnable count;
    private boolean discarding;

    /**
     * @param shouldShed must be false while the connection is owed an earlier reply
     */
    Shedding(BooleanSupplier shouldShed, Runnable count) {
        this.shouldShed = shouldShed;
        this.count = count;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest request) {
            discarding = isPlainOrder(request) && shouldShed.getAsBoolean();
        }
        if (!discarding) {
            context.fireChannelRead(message);
            return;
        }
        ReferenceCountUtil.release(message);
        if (message instanceof LastHttpContent) {
            count.run();
            // A client that does not read its replies is not read from.
            context.writeAndFlush(reply()).addListener(_ -> context.read());
        } else {
            context.read();
        }
    }

    /** Anything unusual takes the ordinary path. */
    private static boolean isPlainOrder(HttpRequest request) {
        return request.decoderResult().isSuccess()
                && request.method().equals(HttpMethod.POST)
                && request.uri().equals("/api/v1/orders")
                && request.protocolVersion().equals(HttpVersion.HTTP_1_1)
                && HttpUtil.isKeepAlive(request)
                && !request.headers().contains(HttpHeaderNames.EXPECT)
                && HttpUtil.getContentLength(request, Long.MAX_VALUE) <= SHORT_BODY_BYTES;
    }

    private static HttpObject reply() {
        var reply =
                new DefaultFullHttpResponse(
                        HttpVersion.HTTP_1_1,
                        HttpResponseStatus.SERVICE_UNAVAILABLE,
                        Unpooled.wrappedBuffer(REFUSAL));
        reply.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, Problem.MEDIA_TYPE)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, REFUSAL.length);
        REFUSAL_HEADERS.forEach(reply.headers()::set);
        return reply;
    }

    private static Problem refusal() {
        return new Problem(503, "overloaded", "Too many orders are waiting");
    }
}
