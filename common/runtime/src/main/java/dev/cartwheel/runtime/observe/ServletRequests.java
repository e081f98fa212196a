package dev.cartwheel.runtime.observe;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.MDC;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.web.servlet.HandlerMapping;

/** Times each request of a servlet service, and gives a sampled one its span. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class ServletRequests extends HttpFilter {
    private static final String TRACE_ID = "trace.id";

    private final Requests requests;
    private final Tracing tracing;

    ServletRequests(Requests requests, Tracing tracing) {
        this.requests = requests;
        this.tracing = tracing;
    }

    @Override
    protected void doFilter(
            HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        long started = System.nanoTime();
        SpanBuilder sampled =
                tracing.isOn()
                        ? tracing.childOf(request.getHeader(Tracing.HEADER), SpanKind.SERVER)
                        : null;
        Span span = sampled == null ? null : sampled.startSpan();
        int status = HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
        try {
            if (span == null) {
                chain.doFilter(request, response);
            } else {
                try (var _ = MDC.putCloseable(TRACE_ID, span.getSpanContext().getTraceId())) {
                    chain.doFilter(within(span, request), response);
                }
            }
            status = response.getStatus();
        } finally {
            requests.finished(
                    (String) request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE),
                    request.getMethod(),
                    status,
                    started,
                    span);
        }
    }

    /** Routes pass the header on to their events, which thus become this span's children. */
    private static HttpServletRequest within(Span span, HttpServletRequest request) {
        return new HttpServletRequestWrapper(request) {
            @Override
            public String getHeader(String name) {
                return name.equalsIgnoreCase(Tracing.HEADER)
                        ? Tracing.traceparentOf(span)
                        : super.getHeader(name);
            }
        };
    }
}
