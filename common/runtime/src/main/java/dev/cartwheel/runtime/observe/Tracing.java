package dev.cartwheel.runtime.observe;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Makes spans for traces that the gateway sampled. A span's parent is always passed as a W3C {@code
 * traceparent}, never kept on a thread: one transaction or poll serves hundreds of traces. With no
 * collector, or for an unsampled trace, there is no span and nothing is allocated.
 */
public final class Tracing implements AutoCloseable {
    public static final String HEADER = "traceparent";

    private static final int LENGTH = 55;

    private final @Nullable SdkTracerProvider spans;

    Tracing(OtlpSettings settings, String service) {
        this.spans = settings.endpoint().isBlank() ? null : exporting(settings, service);
    }

    public boolean isOn() {
        return spans != null;
    }

    /** The sampled flag is the lowest bit of the last digit. */
    public static boolean isSampled(String traceparent) {
        return traceparent.length() == LENGTH
                && Character.digit(traceparent.charAt(LENGTH - 1), 16) % 2 == 1;
    }

    /** Null unless spans are exported and the parent is valid and sampled. */
    public @Nullable SpanBuilder childOf(@Nullable String traceparent, SpanKind kind) {
        if (spans == null || traceparent == null || !isSampled(traceparent)) {
            return null;
        }
        var parent =
                SpanContext.createFromRemoteParent(
                        traceparent.substring(3, 35),
                        traceparent.substring(36, 52),
                        TraceFlags.getSampled(),
                        TraceState.getDefault());
        return parent.isValid()
                ? builder(spans, kind).setParent(Context.root().with(Span.wrap(parent)))
                : null;
    }

    /** The first span of a new trace; null unless spans are exported. */
    public @Nullable SpanBuilder root(SpanKind kind) {
        return spans == null ? null : builder(spans, kind).setNoParent();
    }

    public static String traceparentOf(Span span) {
        SpanContext ids = span.getSpanContext();
        return "00-" + ids.getTraceId() + "-" + ids.getSpanId() + "-01";
    }

    /** A failure's message may quote a customer's data, so only its type is exported. */
    public static void markFailed(Span span, String type) {
        span.setStatus(StatusCode.ERROR).setAttribute("error.type", type);
    }

    @Override
    public void close() {
        if (spans != null) {
            spans.shutdown().join(2, TimeUnit.SECONDS);
        }
    }

    /** Whoever ends the span names it, as a request's route is not known when it begins. */
    private static SpanBuilder builder(SdkTracerProvider spans, SpanKind kind) {
        return spans.get("cartwheel").spanBuilder(kind.name()).setSpanKind(kind);
    }

    /**
     * Spans wait in a queue of 2,048 for one thread to send them; when it is full they are lost.
     */
    private static SdkTracerProvider exporting(OtlpSettings settings, String service) {
        var exporter =
                OtlpHttpSpanExporter.builder()
                        .setEndpoint(settings.tracesUrl())
                        .setHeaders(settings::headers)
                        .build();
        return SdkTracerProvider.builder()
                .setResource(Resource.getDefault().toBuilder().put("service.name", service).build())
                .addSpanProcessor(
                        BatchSpanProcessor.builder(exporter)
                                .setScheduleDelay(Duration.ofSeconds(1))
                                .build())
                .build();
    }
}
