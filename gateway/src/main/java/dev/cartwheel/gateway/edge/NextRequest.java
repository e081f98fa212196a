package dev.cartwheel.gateway.edge;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.LastHttpContent;

/**
 * Reads on once every request of a connection has its reply.
 *
 * <p>Reactor Netty queues a request that arrives while it is still finishing the one before. If
 * that request is then answered at once, as a refusal is, it never reads from the connection again
 * (reactor-netty issue 4361).
 */
final class NextRequest extends ChannelDuplexHandler {
    private int unanswered;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (message instanceof HttpRequest) {
            unanswered++;
        }
        context.fireChannelRead(message);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        boolean endsReply = message instanceof LastHttpContent && !isInterim(message);
        context.write(message, promise);
        if (endsReply && --unanswered == 0) {
            context.read();
        }
    }

    boolean isIdle() {
        return unanswered == 0;
    }

    private static boolean isInterim(Object message) {
        return message instanceof HttpResponse reply
                && reply.status().codeClass() == HttpStatusClass.INFORMATIONAL;
    }
}
