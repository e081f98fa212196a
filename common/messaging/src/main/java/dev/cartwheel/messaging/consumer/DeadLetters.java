package dev.cartwheel.messaging.consumer;

import static dev.cartwheel.messaging.CloudEvents.REPLAY_FOR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.events.TopicNames;
import dev.cartwheel.messaging.CloudEvents;
import dev.cartwheel.messaging.Sender;
import dev.cartwheel.runtime.observe.Redaction;
import dev.cartwheel.web.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.kafka.support.KafkaHeaders;

/** Sets aside records that can never succeed, and sends them again when an operator says so. */
public final class DeadLetters {
    private static final Logger LOG = LoggerFactory.getLogger(DeadLetters.class);
    private static final int MAX_ERROR_CHARS = 1000;

    /**
     * A compressed record can unpack to more than MySQL or Kafka would take, and would block its
     * partition.
     */
    private static final int MAX_KEPT_BYTES = 4 << 20;

    private final DeadLetterMapper mapper;
    private final Sender sender;
    private final MeterRegistry metrics;
    private final Clock clock;

    DeadLetters(DeadLetterMapper mapper, Sender sender, MeterRegistry metrics, Clock clock) {
        this.mapper = mapper;
        this.sender = sender;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** A replayed record is only for the group that set it aside; the others have had it. */
    public static boolean isFor(String group, ConsumerRecord<byte[], byte[]> record) {
        String addressee = CloudEvents.header(record, REPLAY_FOR);
        return addressee == null || addressee.equals(group);
    }

    /** Kafka first and the row last: the row then proves both, and a repeated poll adds nothing. */
    public void park(String group, ConsumerRecord<byte[], byte[]> record, RuntimeException cause) {
        DeadLetter letter = describe(group, record, cause);
        if (mapper.countSame(letter) > 0) {
            return;
        }
        ProducerRecord<byte[], byte[]> copy =
                letter.toRecord(TopicNames.deadLettersOf(letter.topic));
        String origin = record.partition() + "-" + record.offset() + "-" + record.timestamp();
        copy.headers()
                .add(CloudEvents.DEAD_LETTER_ORIGIN, origin.getBytes(UTF_8))
                .add(KafkaHeaders.DLT_ORIGINAL_CONSUMER_GROUP, group.getBytes(UTF_8))
                .add(KafkaHeaders.DLT_EXCEPTION_MESSAGE, letter.error.getBytes(UTF_8));
        sender.sendOne(copy);
        mapper.insert(letter);
        metrics.counter("cartwheel.dead.letters", "topic", letter.topic, "group", group)
                .increment();
        LOG.error(
                "Dead letter {} from {}-{}@{}: {}",
                letter.id,
                letter.topic,
                record.partition(),
                record.offset(),
                letter.error);
    }

    List<DeadLetter> newestBefore(long id, int limit) {
        return mapper.previews(id, limit);
    }

    void replay(long id) {
        DeadLetter letter = mapper.selectById(id);
        if (letter == null) {
            throw Problem.notFound("dead letter");
        }
        ProducerRecord<byte[], byte[]> record = letter.toRecord(letter.topic);
        record.headers().remove(REPLAY_FOR).add(REPLAY_FOR, letter.consumerGroup.getBytes(UTF_8));
        try {
            sender.sendOne(record);
        } catch (KafkaException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            throw Sender.isRefusal(cause)
                    ? new Problem(
                            409,
                            "replay-refused",
                            "Kafka refused the record: " + cause.getMessage())
                    : new Problem(
                            503,
                            "kafka-unavailable",
                            "Kafka did not confirm the record; it is still listed");
        }
        mapper.deleteById(letter);
    }

    void discard(long id) {
        if (mapper.deleteById(id) == 0) {
            throw Problem.notFound("dead letter");
        }
    }

    private DeadLetter describe(
            String group, ConsumerRecord<byte[], byte[]> record, RuntimeException cause) {
        var letter = new DeadLetter();
        letter.consumerGroup = group;
        letter.topic = record.topic();
        letter.recordPartition = record.partition();
        letter.recordOffset = record.offset();
        letter.recordTimeMs = record.timestamp();
        letter.parkedAt = clock.instant();
        letter.recordKey = record.key();
        letter.payload = record.value();
        letter.storeHeaders(record.headers().toArray());
        String error = Redaction.of(requireNonNullElse(cause.getMessage(), cause.toString()));
        long size =
                (long) record.serializedKeySize()
                        + record.serializedValueSize()
                        + letter.headers.length();
        if (size > MAX_KEPT_BYTES) {
            letter.recordKey = null;
            letter.payload = null;
            letter.headers = "[]";
            error = "Too large to copy (" + size + " bytes); read it at its offset. " + error;
        }
        letter.error =
                error.substring(0, Math.min(error.length(), MAX_ERROR_CHARS))
                        .replaceAll("\\p{Cntrl}+", " ");
        return letter;
    }
}
