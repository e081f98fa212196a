package dev.cartwheel.messaging.consumer;

import dev.cartwheel.messaging.RecordSpans;
import dev.cartwheel.runtime.observe.Tracing;
import dev.cartwheel.store.Attempts;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.kafka.listener.BatchMessageListener;

/**
 * Feeds one poll to a {@link BatchConsumer}. Returning commits the offsets; throwing repeats the
 * poll.
 */
final class Listener<T> implements BatchMessageListener<byte[], byte[]> {
    private final BatchConsumer<T> consumer;
    private final DeadLetters deadLetters;
    private final Tracing tracing;
    private final Counter consumed;

    private record Decoded<T>(ConsumerRecord<byte[], byte[]> record, T value) {}

    private record Failed(ConsumerRecord<byte[], byte[]> record, RuntimeException cause) {}

    Listener(
            BatchConsumer<T> consumer,
            DeadLetters deadLetters,
            Tracing tracing,
            MeterRegistry metrics) {
        this.consumer = consumer;
        this.deadLetters = deadLetters;
        this.tracing = tracing;
        this.consumed =
                metrics.counter(
                        "cartwheel.consumer.records",
                        "group",
                        consumer.group(),
                        "topic",
                        consumer.topic());
    }

    @Override
    public void onMessage(List<ConsumerRecord<byte[], byte[]>> records) {
        var spans = new RecordSpans(tracing);
        try {
            consume(records, spans);
        } catch (RuntimeException e) {
            spans.allFailed(e);
            throw e;
        } finally {
            spans.close();
        }
        consumed.increment(records.size());
    }

    private void consume(List<ConsumerRecord<byte[], byte[]>> records, RecordSpans spans) {
        List<Decoded<T>> good = new ArrayList<>(records.size());
        List<Failed> failed = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                if (DeadLetters.isFor(consumer.group(), record)) {
                    consumer.decode(spans.processing(record, consumer.group()))
                            .ifPresent(value -> good.add(new Decoded<>(record, value)));
                }
            } catch (RuntimeException e) {
                failed.add(new Failed(record, e));
            }
        }
        Attempts.isolating(
                good,
                batch -> consumer.apply(batch.stream().map(Decoded::value).toList()),
                (alone, cause) -> failed.add(new Failed(alone.record(), cause)));
        for (Failed bad : failed) {
            spans.failed(bad.record(), bad.cause());
            deadLetters.park(consumer.group(), bad.record(), bad.cause());
        }
    }
}
