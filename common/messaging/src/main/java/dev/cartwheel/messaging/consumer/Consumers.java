package dev.cartwheel.messaging.consumer;

import dev.cartwheel.messaging.Topics;
import dev.cartwheel.store.Loops;
import dev.cartwheel.store.OutageLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.springframework.context.SmartLifecycle;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;

/**
 * Keeps a listener container running for each {@link BatchConsumer}, from whenever Kafka can be
 * reached.
 */
final class Consumers implements SmartLifecycle {
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);

    private final List<KafkaMessageListenerContainer<byte[], byte[]>> containers =
            new ArrayList<>();
    private volatile boolean running = true;

    Consumers(
            List<BatchConsumer<?>> consumers,
            ConsumerFactory<byte[], byte[]> clients,
            Function<BatchConsumer<?>, Listener<?>> listeners,
            Topics topics,
            Loops loops) {
        for (BatchConsumer<?> consumer : consumers) {
            var properties = new ContainerProperties(consumer.topic());
            properties.setGroupId(consumer.group());
            properties.setAckMode(ContainerProperties.AckMode.BATCH);
            // A lost offset commit only repeats records, so the next poll need not wait for it.
            properties.setSyncCommits(false);
            properties.setAuthExceptionRetryInterval(CHECK_INTERVAL);
            properties.setMessageListener(listeners.apply(consumer));
            var container = new KafkaMessageListenerContainer<>(clients, properties);
            container.setBeanName(consumer.group() + "-" + consumer.topic());
            container.setCommonErrorHandler(
                    new Rewind(new OutageLog("Consuming " + consumer.topic())));
            containers.add(container);
            loops.addShared(
                    "consumer-" + consumer.topic(),
                    () -> {
                        topics.ensure(consumer.topic());
                        keepRunning(container);
                        return CHECK_INTERVAL;
                    });
        }
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public synchronized void stop() {
        running = false;
        containers.forEach(KafkaMessageListenerContainer::stop);
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** Consuming goes on while requests drain, since some of them wait for an event. */
    @Override
    public int getPhase() {
        return 1;
    }

    private synchronized void keepRunning(KafkaMessageListenerContainer<byte[], byte[]> container) {
        if (running && !container.isRunning()) {
            container.start();
        }
    }
}
