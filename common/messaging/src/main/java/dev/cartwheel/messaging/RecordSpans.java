package dev.cartwheel.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.runtime.observe.Tracing;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import java.util.IdentityHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** The spans of those records of one batch whose traces are sampled. Closing it ends them. */
public final class RecordSpans implements AutoCloseable {
    private final Tracing tracing;
    private final IdentityHashMap<Object, Span> spans = new IdentityHashMap<>(0);

    public RecordSpans(Tracing tracing) {
        this.tracing = tracing;
    }

    /** Starts the record's span from when it entered the outbox, and makes that its parent. */
    public void sending(ProducerRecord<byte[], byte[]> record, long dueSinceMs) {
        SpanBuilder span = childOf(record.headers(), SpanKind.PRODUCER);
        if (span != null) {
            span.setStartTimestamp(dueSinceMs, TimeUnit.MILLISECONDS);
            start(span, "send", record, record.topic(), record.headers());
        }
    }

    /**
     * Gives the record as its consumer should read it, with the new span as its parent. The
     * original stays as it came, for a retry or a dead letter.
     */
    public ConsumerRecord<byte[], byte[]> processing(
            ConsumerRecord<byte[], byte[]> record, String group) {
        SpanBuilder span = childOf(record.headers(), SpanKind.CONSUMER);
        if (span == null) {
            return record;
        }
        Headers headers = new RecordHeaders(record.headers().toArray());
        span.setAttribute("messaging.consumer.group.name", group);
        start(span, "process", record, record.topic(), headers);
        return new ConsumerRecord<>(
                record.topic(),
                record.partition(),
                record.offset(),
                record.timestamp(),
                record.timestampType(),
                record.serializedKeySize(),
                record.serializedValueSize(),
                record.key(),
                record.value(),
                headers,
                record.leaderEpoch());
    }

    public void failed(Object record, Throwable failure) {
        Span span = spans.get(record);
        if (span != null) {
            Tracing.markFailed(span, failure.getClass().getName());
        }
    }

    public void allFailed(Throwable failure) {
        spans.keySet().forEach(record -> failed(record, failure));
    }

    @Override
    public void close() {
        spans.values().forEach(Span::end);
    }

    private @Nullable SpanBuilder childOf(Headers headers, SpanKind kind) {
        return tracing.isOn()
                ? tracing.childOf(CloudEvents.header(headers, Tracing.HEADER), kind)
                : null;
    }

    private void start(
            SpanBuilder builder, String operation, Object record, String topic, Headers headers) {
        Span span =
                builder.setAttribute("messaging.system", "kafka")
                        .setAttribute("messaging.operation.name", operation)
                        .setAttribute("messaging.destination.name", topic)
                        .setAttribute(
                                "cloudevents.event_type",
                                String.valueOf(CloudEvents.header(headers, CloudEvents.TYPE)))
                        .startSpan()
                        .updateName(operation + " " + topic);
        spans.put(record, span);
        headers.remove(Tracing.HEADER)
                .add(Tracing.HEADER, Tracing.traceparentOf(span).getBytes(UTF_8));
    }
}
