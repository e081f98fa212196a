package dev.cartwheel.orders.webhook;

import dev.cartwheel.messaging.consumer.DeadLetters;
import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.stereotype.Component;

/**
 * Turns Kafka records into stored deliveries, many to a transaction. With no subscription there is
 * no Kafka consumer at all.
 */
@Component
final class Intake implements AutoCloseable {
    private static final Duration IDLE = Duration.ofSeconds(1);
    private static final Duration GATHER = Duration.ofMillis(25);
    private static final int BUSY_POLL = 250;
    private static final int ROWS_PER_TRANSACTION = 2000;

    private final SubscriptionMapper subscriptions;
    private final Deliveries deliveries;
    private final Dispatcher dispatcher;
    private final KafkaProperties kafka;
    private final DeadLetters deadLetters;
    private final Loop loop;
    private @Nullable Feed feed;

    Intake(
            SubscriptionMapper subscriptions,
            Deliveries deliveries,
            Dispatcher dispatcher,
            KafkaProperties kafka,
            DeadLetters deadLetters,
            Loops loops) {
        this.subscriptions = subscriptions;
        this.deliveries = deliveries;
        this.dispatcher = dispatcher;
        this.kafka = kafka;
        this.deadLetters = deadLetters;
        this.loop = loops.addShared("webhook-intake", this::step);
    }

    void wake() {
        loop.wake();
    }

    @Override
    public synchronized void close() {
        Feed closing = feed;
        feed = null;
        if (closing != null) {
            closing.close();
        }
    }

    private synchronized Duration step() {
        try {
            return read();
        } catch (RuntimeException | Error e) {
            // The next consumer starts from the last commit, so nothing polled is passed over.
            close();
            throw e;
        }
    }

    private Duration read() {
        Map<String, Long> wanted =
                Interests.topicsSince(subscriptions.all().stream().map(Subscription::interests));
        if (wanted.isEmpty()) {
            close();
            return IDLE;
        }
        if (feed == null) {
            feed = new Feed(kafka);
        }
        ConsumerRecords<byte[], byte[]> records = feed.poll(wanted);
        if (!records.isEmpty()) {
            // Read again after the poll: a subscription that is older than a record is then seen.
            store(records, subscriptions.all());
        }
        feed.acknowledge();
        return records.isEmpty() || records.count() >= BUSY_POLL ? Duration.ZERO : GATHER;
    }

    private void store(ConsumerRecords<byte[], byte[]> records, List<Subscription> subscribers) {
        List<Delivery> fresh = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            String type = Notice.typeOf(record);
            List<Subscription> interested =
                    subscribers.stream()
                            .filter(each ->
                                    type != null
                                            && each.interests().include(type, record.timestamp()))
                            .toList();
            if (!interested.isEmpty()) {
                noticeOf(record)
                        .ifPresent(notice ->
                                interested.forEach(
                                        each -> fresh.add(deliveries.draft(each, notice))));
            }
        }
        fresh.stream()
                .gather(Gatherers.windowFixed(ROWS_PER_TRANSACTION))
                .forEach(rows -> {
                    deliveries.addUnlessKnown(rows);
                    dispatcher.wake();
                });
    }

    private Optional<Notice> noticeOf(ConsumerRecord<byte[], byte[]> record) {
        try {
            return Optional.of(Notice.of(record));
        } catch (IllegalArgumentException e) {
            deadLetters.park(Feed.GROUP, record, e);
            return Optional.empty();
        }
    }
}
