package dev.cartwheel.messaging.consumer;

import dev.cartwheel.store.OutageLog;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.springframework.kafka.listener.CommonErrorHandler;
import org.springframework.kafka.listener.MessageListenerContainer;

/**
 * Has a poll that failed fetched again, for ever.
 *
 * <p>The library's own handler keeps the records in memory and polls between its tries. If one of
 * those polls throws, as it does while a broker refuses the account, the records are passed over.
 */
final class Rewind implements CommonErrorHandler {
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final OutageLog log;

    Rewind(OutageLog log) {
        this.log = log;
    }

    @Override
    public boolean seeksAfterHandling() {
        return true;
    }

    @Override
    public boolean isAckAfterHandle() {
        return false;
    }

    @Override
    public void handleBatch(
            Exception failure,
            ConsumerRecords<?, ?> records,
            Consumer<?, ?> consumer,
            MessageListenerContainer container,
            Runnable listener) {
        for (TopicPartition partition : records.partitions()) {
            consumer.seek(partition, records.records(partition).getFirst().offset());
        }
        handleOtherException(failure, consumer, container, true);
    }

    @Override
    public void handleOtherException(
            Exception failure,
            Consumer<?, ?> consumer,
            MessageListenerContainer container,
            boolean batch) {
        log.failed(failure);
        LockSupport.parkNanos(PAUSE.toNanos());
    }
}
