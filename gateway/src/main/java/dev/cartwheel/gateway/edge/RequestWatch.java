package dev.cartwheel.gateway.edge;

import dev.cartwheel.runtime.observe.OtlpSettings;
import dev.cartwheel.runtime.observe.Requests;
import dev.cartwheel.runtime.observe.Tracing;
import dev.cartwheel.web.TraceContext;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.publisher.SignalType;

/**
 * Times each request, and decides for all services whether it is traced. The first few of each
 * second are, so a quiet shop traces everything and a peak costs no more than that.
 */
@Component
final class RequestWatch implements HttpHandlerDecoratorFactory {
    /** As nginx logs a client that left before its reply. */
    private static final int CLIENT_LEFT = 499;

    private final Requests requests;
    private final Tracing tracing;
    private final PerSecond started;

    /** Apart, so that a crowd does not use up the traces that callers ask for. */
    private final PerSecond continued;

    RequestWatch(Requests requests, Tracing tracing, OtlpSettings settings) {
        this.requests = requests;
        this.tracing = tracing;
        this.started = new PerSecond(settings.tracesPerSecond());
        this.continued = new PerSecond(settings.tracesPerSecond());
    }

    @Override
    public HttpHandler apply(HttpHandler next) {
        // Spring gives the management port this decorator too.
        return (request, response) ->
                request.getURI().getRawPath().startsWith("/actuator/")
                        ? next.handle(request, response)
                        : watch(next, request, response);
    }

    private Mono<Void> watch(
            HttpHandler next, ServerHttpRequest request, ServerHttpResponse response) {
        long now = System.nanoTime();
        if (!tracing.isOn()) {
            return timed(next, request, response, now, null);
        }
        String parent =
                TraceContext.parse(request.getHeaders().getFirst(Tracing.HEADER)).traceparent();
        SpanBuilder sampled = null;
        if (parent == null) {
            boolean isApi = request.getURI().getRawPath().startsWith("/api/");
            sampled = isApi && started.take(now) ? tracing.root(SpanKind.SERVER) : null;
        } else if (Tracing.isSampled(parent)) {
            if (!continued.take(now)) {
                String unsampled = parent.substring(0, parent.length() - 1) + "0";
                return timed(next, withParent(request, unsampled), response, now, null);
            }
            sampled = tracing.childOf(parent, SpanKind.SERVER);
        }
        if (sampled == null) {
            return timed(next, request, response, now, null);
        }
        Span span = sampled.startSpan();
        return timed(next, withParent(request, Tracing.traceparentOf(span)), response, now, span);
    }

    private Mono<Void> timed(
            HttpHandler next,
            ServerHttpRequest request,
            ServerHttpResponse response,
            long startedNanos,
            @Nullable Span span) {
        return next.handle(request, response)
                .doFinally(end ->
                        requests.finished(
                                routeOf(request),
                                request.getMethod().name(),
                                statusOf(response, end),
                                startedNanos,
                                span));
    }

    private static ServerHttpRequest withParent(ServerHttpRequest request, String traceparent) {
        return request.mutate().header(Tracing.HEADER, traceparent).build();
    }

    private static @Nullable String routeOf(ServerHttpRequest request) {
        return request.getAttributes().get(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR)
                        instanceof Route route
                ? route.getId()
                : null;
    }

    private static int statusOf(ServerHttpResponse response, SignalType end) {
        if (end == SignalType.ON_ERROR) {
            return 500;
        }
        HttpStatusCode status = response.getStatusCode();
        return status == null || !response.isCommitted() ? CLIENT_LEFT : status.value();
    }
}
