package dev.cartwheel.messaging;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.events.TopicNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * Sends records and waits for the broker's verdict on each. Never call it on a hot request path.
 */
public final class Sender implements AutoCloseable {
    private final Supplier<Producer<byte[], byte[]>> factory;
    private final Topics topics;
    private @Nullable Producer<byte[], byte[]> producer;

    Sender(Supplier<Producer<byte[], byte[]>> factory, Topics topics) {
        this.factory = factory;
        this.topics = topics;
    }

    /**
     * Whether the broker objects to the record itself, so that sending it again soon is useless.
     */
    public static boolean isRefusal(Throwable failure) {
        // Kafka's "not retriable" is wider: it takes in a wrong password and a broker's own fault.
        return failure instanceof RecordTooLargeException
                || failure instanceof RecordBatchTooLargeException
                || failure instanceof InvalidRecordException
                || failure instanceof InvalidTimestampException
                || failure instanceof InvalidTopicException
                || failure instanceof TopicAuthorizationException;
    }

    /**
     * @return for each record, in order, nothing if Kafka has it, or else the failure. A record
     *     that failed may have been stored all the same.
     */
    public List<Optional<Throwable>> send(List<ProducerRecord<byte[], byte[]>> records) {
        records.stream()
                .map(ProducerRecord::topic)
                .distinct()
                .forEach(topic -> topics.ensure(sourceOf(topic)));
        Producer<byte[], byte[]> current = producer();
        List<Future<RecordMetadata>> sent = new ArrayList<>(records.size());
        try {
            for (ProducerRecord<byte[], byte[]> record : records) {
                // Without metadata each send blocks for max.block.ms, so the first such failure
                // stands for the rest.
                sent.add(
                        !sent.isEmpty() && isOutage(sent.getLast())
                                ? sent.getLast()
                                : current.send(record));
            }
            current.flush();
        } catch (KafkaException | IllegalStateException e) {
            // An idempotent producer that met a fatal error refuses every later send.
            close();
            throw e;
        }
        List<Optional<Throwable>> verdicts = sent.stream().map(Sender::verdict).toList();
        for (int i = 0; i < records.size(); i++) {
            if (verdicts.get(i).isPresent()) {
                topics.doubt(sourceOf(records.get(i).topic()));
            }
        }
        return verdicts;
    }

    /**
     * @throws KafkaException unless Kafka has the record
     */
    public void sendOne(ProducerRecord<byte[], byte[]> record) {
        Optional<Throwable> failure = send(List.of(record)).getFirst();
        if (failure.isPresent()) {
            throw new KafkaException("Cannot send to " + record.topic(), failure.get());
        }
    }

    /** Those of a topic's partitions that are known to have no leader, and so take no record. */
    public List<Partition> leaderless(String topic) {
        try {
            List<PartitionInfo> all = producer().partitionsFor(topic);
            return all.stream()
                    .filter(each -> each.leader() == null)
                    .map(each -> new Partition(topic, each.partition(), all.size()))
                    .toList();
        } catch (KafkaException unreachableOrDeleted) {
            return List.of();
        }
    }

    @Override
    public synchronized void close() {
        if (producer != null) {
            producer.close(Duration.ZERO);
            producer = null;
        }
    }

    /** Made on first use, because making one fails while the brokers' names do not resolve. */
    private synchronized Producer<byte[], byte[]> producer() {
        if (producer == null) {
            producer = factory.get();
        }
        return producer;
    }

    private static String sourceOf(String topic) {
        String suffix = TopicNames.deadLettersOf("");
        return topic.endsWith(suffix)
                ? topic.substring(0, topic.length() - suffix.length())
                : topic;
    }

    private static boolean isOutage(Future<RecordMetadata> sent) {
        return sent.isDone() && verdict(sent).filter(failure -> !isRefusal(failure)).isPresent();
    }

    private static Optional<Throwable> verdict(Future<RecordMetadata> sent) {
        try {
            sent.get();
            return Optional.empty();
        } catch (ExecutionException e) {
            return Optional.of(requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.of(e);
        }
    }
}
