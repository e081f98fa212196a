package dev.cartwheel.messaging.consumer;

import dev.cartwheel.store.Attempts;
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

    private record Decoded<T>(ConsumerRecord<byte[], byte[]> record, T value) {}

    private record Failed(ConsumerRecord<byte[], byte[]> record, RuntimeException cause) {}

    Listener(BatchConsumer<T> consumer, DeadLetters deadLetters) {
        this.consumer = consumer;
        this.deadLetters = deadLetters;
    }

    @Override
    public void onMessage(List<ConsumerRecord<byte[], byte[]>> records) {
        List<Decoded<T>> good = new ArrayList<>(records.size());
        List<Failed> failed = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                if (DeadLetters.isFor(consumer.group(), record)) {
                    consumer.decode(record)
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
        failed.forEach(bad -> deadLetters.park(consumer.group(), bad.record(), bad.cause()));
    }
}
