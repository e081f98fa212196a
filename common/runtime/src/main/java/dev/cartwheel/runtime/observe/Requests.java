package dev.cartwheel.runtime.observe;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.opentelemetry.api.trace.Span;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Times HTTP requests with one map look-up each, where Spring's observation builds a context, tags
 * and two samples. No client can add a label value: a route is a name of ours, never a path.
 */
public final class Requests {
    private static final Duration[] BUCKETS =
            LongStream.of(2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000, 30_000)
                    .mapToObj(Duration::ofMillis)
                    .toArray(Duration[]::new);

    private record Kind(String route, String method, int status) {}

    private final Map<Kind, Timer> timers = new ConcurrentHashMap<>();
    private final MeterRegistry metrics;

    Requests(MeterRegistry metrics) {
        this.metrics = metrics;
    }

    /**
     * @param route null if none matched
     * @param span the request's, which this ends
     */
    public void finished(
            @Nullable String route,
            String method,
            int status,
            long startedNanos,
            @Nullable Span span) {
        var kind = new Kind(requireNonNullElse(route, "none"), known(method), status);
        Timer timer = timers.get(kind);
        if (timer == null) {
            timer = timers.computeIfAbsent(kind, this::register);
        }
        timer.record(System.nanoTime() - startedNanos, TimeUnit.NANOSECONDS);
        if (span != null) {
            end(span, kind);
        }
    }

    private static String known(String method) {
        return switch (method) {
            case "GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS", "PATCH" -> method;
            default -> "OTHER";
        };
    }

    private Timer register(Kind kind) {
        return Timer.builder("cartwheel.requests")
                .description("HTTP requests, from their headers to the end of their reply")
                .tag("route", kind.route())
                .tag("method", kind.method())
                .tag("status", Integer.toString(kind.status()))
                .serviceLevelObjectives(BUCKETS)
                .register(metrics);
    }

    private static void end(Span span, Kind kind) {
        span.updateName(kind.method() + " " + kind.route())
                .setAttribute("http.request.method", kind.method())
                .setAttribute("http.route", kind.route())
                .setAttribute("http.response.status_code", kind.status());
        if (kind.status() >= 500) {
            Tracing.markFailed(span, Integer.toString(kind.status()));
        }
        span.end();
    }
}
