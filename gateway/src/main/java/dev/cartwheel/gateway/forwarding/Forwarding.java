package dev.cartwheel.gateway.forwarding;

import dev.cartwheel.gateway.edge.Statuses;
import dev.cartwheel.web.Problem;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.reactivestreams.Publisher;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.NettyDataBufferFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.Connection;
import reactor.netty.http.client.HttpClientResponse;

/**
 * The last filter of every route. A short body crosses whole, in one write with its headers, and a
 * slow client holds no connection to a service meanwhile. A long one is streamed with
 * back-pressure, in either direction.
 */
@Component
final class Forwarding implements GlobalFilter, Ordered {

    private static final int SHORT_BODY_BYTES = 64 * 1024;
    private static final long CHUNKED = -1;
    private static final Set<String> READS = Set.of("GET", "HEAD");

    private final Upstreams upstreams;
    private final long maxBodyBytes;
    private final long maxCsvBytes;

    Forwarding(
            Upstreams upstreams,
            ForwardingSettings settings,
            @Value("${cartwheel.limits.csv-body:20MB}") DataSize maxCsv) {
        this.upstreams = upstreams;
        this.maxBodyBytes = settings.maxBody().toBytes();
        this.maxCsvBytes = maxCsv.toBytes();
    }

    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        long length = bodyLength(request.getHeaders());
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        long maxBytes = route.getMetadata().containsKey("csv") ? maxCsvBytes : maxBodyBytes;
        if (length > maxBytes) {
            return Mono.error(Problem.tooLarge(maxBytes));
        }
        if (length == 0) {
            return send(exchange, length, Mono.just(Unpooled.EMPTY_BUFFER));
        }
        if (isStreamed(length)) {
            return send(exchange, length, limited(request.getBody(), maxBytes));
        }
        return DataBufferUtils.join(request.getBody())
                .flatMap(joined -> {
                    byte[] body = new byte[joined.readableByteCount()];
                    DataBufferUtils.release(joined.read(body));
                    return send(
                            exchange,
                            body.length,
                            Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body)));
                });
    }

    private Mono<Void> send(ServerWebExchange exchange, long length, Publisher<ByteBuf> body) {
        ServerHttpRequest request = exchange.getRequest();
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        EventLoop loop =
                ServerHttpRequestDecorator.<Connection>getNativeRequest(request)
                        .channel()
                        .eventLoop();
        var answered = new AtomicBoolean();
        return upstreams
                .get(route.getUri().getHost())
                .call(
                        loop,
                        () ->
                                !answered.get()
                                        && !isStreamed(length)
                                        && isRepeatable(request, route),
                        client ->
                                client.request(HttpMethod.valueOf(request.getMethod().name()))
                                        .uri(pathAndQuery(request.getURI()))
                                        .send((outgoing, out) -> {
                                            Headers.copyRequest(
                                                    request.getHeaders(),
                                                    outgoing.requestHeaders());
                                            if (length == CHUNKED) {
                                                outgoing.header(
                                                        HttpHeaderNames.TRANSFER_ENCODING,
                                                        HttpHeaderValues.CHUNKED);
                                            } else {
                                                outgoing.requestHeaders()
                                                        .remove(HttpHeaderNames.TRANSFER_ENCODING)
                                                        .set(
                                                                HttpHeaderNames.CONTENT_LENGTH,
                                                                length);
                                            }
                                            return out.send(body);
                                        })
                                        .response((reply, content) -> {
                                            answered.set(true);
                                            return relay(reply, content, exchange.getResponse());
                                        })
                                        .then());
    }

    private static boolean isStreamed(long length) {
        return length == CHUNKED || length > SHORT_BODY_BYTES;
    }

    private static boolean isRepeatable(ServerHttpRequest request, Route route) {
        return READS.contains(request.getMethod().name())
                || route.getMetadata().containsKey("repeatable");
    }

    private static Mono<Void> relay(
            HttpClientResponse reply, ByteBufFlux content, ServerHttpResponse response) {
        int status = reply.status().code();
        var headers = reply.responseHeaders();
        if (status >= 400
                && headers.get(HttpHeaderNames.CONTENT_TYPE, "").startsWith("text/html")) {
            // The servlet container's own page, for a request that never reached the service's
            // code.
            return Mono.error(Statuses.problem(status));
        }
        response.setRawStatusCode(status);
        Headers.copyReply(headers, response.getHeaders());
        var buffers = (NettyDataBufferFactory) response.bufferFactory();
        Flux<DataBuffer> body = content.map(part -> buffers.wrap(part.retain()));
        String length = headers.get(HttpHeaderNames.CONTENT_LENGTH);
        boolean isShort = length != null && Long.parseLong(length) <= SHORT_BODY_BYTES;
        return response.writeWith(isShort ? DataBufferUtils.join(body) : body);
    }

    private static Flux<ByteBuf> limited(Flux<DataBuffer> body, long maxBytes) {
        var received = new AtomicLong();
        return body.handle((part, sink) -> {
            if (received.addAndGet(part.readableByteCount()) > maxBytes) {
                DataBufferUtils.release(part);
                sink.error(Problem.tooLarge(maxBytes));
            } else {
                sink.next(NettyDataBufferFactory.toByteBuf(part));
            }
        });
    }

    private static long bodyLength(HttpHeaders headers) {
        return headers.containsHeader(HttpHeaders.TRANSFER_ENCODING)
                ? CHUNKED
                : Math.max(0, headers.getContentLength());
    }

    private static String pathAndQuery(URI uri) {
        return uri.getRawQuery() == null
                ? uri.getRawPath()
                : uri.getRawPath() + '?' + uri.getRawQuery();
    }
}
