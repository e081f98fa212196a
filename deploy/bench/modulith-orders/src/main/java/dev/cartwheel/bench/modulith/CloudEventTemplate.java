package dev.cartwheel.bench.modulith;

import dev.cartwheel.messaging.Topics;
import dev.cartwheel.messaging.outbox.OutboxRow;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.kafka.support.SendResult;
import org.springframework.messaging.Message;

/** Sends what Modulith externalises as the record that our relay would send. */
final class CloudEventTemplate extends KafkaTemplate<Object, Object> {
    private static final String SOURCE = "/cartwheel/order-service";

    /**
     * Modulith completes a publication, in a transaction of its own, on the thread that reports the
     * send. On the producer's only thread those commits would run one by one and hold up sending.
     */
    private final Executor completions =
            Executors.newFixedThreadPool(16, Thread.ofVirtual().name("completion-", 0).factory());

    private final Topics topics;

    CloudEventTemplate(ProducerFactory<Object, Object> producers, Topics topics) {
        super(producers);
        this.topics = topics;
        // Our relay does not time each record either.
        setMicrometerEnabled(false);
    }

    @Override
    public CompletableFuture<SendResult<Object, Object>> send(Message<?> message) {
        var record = ((OutboxRow) message.getPayload()).toRecord(SOURCE);
        topics.ensure(record.topic());
        return send(new ProducerRecord<Object, Object>(
                        record.topic(), null, record.key(), record.value(), record.headers()))
                .thenApplyAsync(result -> result, completions);
    }
}
