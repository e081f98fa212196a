package dev.cartwheel.jt808.server;

import dev.cartwheel.web.Network;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.ProtocolDetectionState;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Recognises a PROXY header or a TLS handshake, puts its handler in place, and steps aside. */
final class FirstBytes extends ByteToMessageDecoder {
    /** Enough to tell either version of PROXY, and less than the shortest frame. */
    private static final int TELLING_BYTES = 12;

    /** A handshake record, and the major version that every TLS gives. */
    private static final int TLS_HELLO = 0x1603;

    private final Wrappers wrappers;
    private final TcpLink link;
    private final boolean first;

    /**
     * @param handshakes does the public-key work of TLS, so that a crowd of new connections leaves
     *     the event loops to the others
     */
    record Wrappers(List<Network> proxies, @Nullable SslContext tls, Executor handshakes) {
        static Wrappers of(ServerSettings settings, Executor handshakes) {
            return new Wrappers(
                    settings.trustedProxies().stream()
                            .map(text -> Network.ofSetting("trusted-proxies", text))
                            .toList(),
                    settings.tls() == null ? null : context(settings.tls()),
                    handshakes);
        }

        private static SslContext context(ServerSettings.Tls files) {
            if (files.certificate() == null || files.privateKey() == null) {
                throw new IllegalArgumentException(
                        "TLS needs both tls.certificate and tls.private-key");
            }
            try {
                return SslContextBuilder.forServer(files.certificate(), files.privateKey()).build();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    FirstBytes(Wrappers wrappers, TcpLink link, boolean first) {
        this.wrappers = wrappers;
        this.link = link;
        this.first = first;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (in.readableBytes() < TELLING_BYTES) {
            return;
        }
        SslContext tls = wrappers.tls();
        if (HAProxyMessageDecoder.detectProtocol(in).state() == ProtocolDetectionState.DETECTED) {
            var peer = (InetSocketAddress) context.channel().remoteAddress();
            if (first
                    && wrappers.proxies().stream()
                            .anyMatch(proxy -> proxy.contains(peer.getAddress()))) {
                context.pipeline()
                        .addAfter(context.name(), null, new FirstBytes(wrappers, link, false));
                context.pipeline().replace(this, null, new HAProxyMessageDecoder());
            } else {
                in.skipBytes(in.readableBytes());
                link.close(Tally.Close.UNTRUSTED_PROXY);
            }
        } else if (tls != null && in.getShort(in.readerIndex()) == TLS_HELLO) {
            SslHandler handler = tls.newHandler(context.alloc(), wrappers.handshakes());
            // The time allowed to authenticate covers the handshake.
            handler.setHandshakeTimeoutMillis(0);
            context.pipeline().replace(this, null, handler);
        } else {
            context.pipeline().remove(this);
        }
    }
}
