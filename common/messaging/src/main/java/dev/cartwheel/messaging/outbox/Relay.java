package dev.cartwheel.messaging.outbox;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.messaging.Partition;
import dev.cartwheel.messaging.RecordSpans;
import dev.cartwheel.messaging.Sender;
import dev.cartwheel.messaging.wakeup.Wakeups;
import dev.cartwheel.runtime.observe.Tracing;
import dev.cartwheel.store.IdList;
import dev.cartwheel.store.Leases;
import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends the outbox rows of the slots that this instance holds, and deletes each once the broker has
 * confirmed it. A crash in between sends it again, which consumers expect; the opposite order would
 * lose it. No lock is held across a send.
 */
final class Relay {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
    private static final int BATCH = 1000;
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration REFUSED_ROW_DELAY = Duration.ofSeconds(5);
    private static final Duration PACE_PER_ROW = Duration.ofNanos(500_000);
    private static final Duration LONGEST_PACE = Duration.ofMillis(40);

    private final OutboxMapper mapper;
    private final Sender sender;
    private final Leases leases;
    private final Clock clock;
    private final Tracing tracing;
    private final String source;
    private final Loop loop;
    private final Wakeups.Channel peers;

    /** Topics to which a send has failed, until all their partitions have a leader. */
    private final Set<String> suspects = new HashSet<>();

    private volatile long slots;
    private volatile long slotsRenewedNanos;

    Relay(
            OutboxMapper mapper,
            Sender sender,
            Leases leases,
            Wakeups wakeups,
            Loops loops,
            Clock clock,
            Tracing tracing,
            String source) {
        this.mapper = mapper;
        this.sender = sender;
        this.leases = leases;
        this.clock = clock;
        this.tracing = tracing;
        this.source = source;
        this.loop = loops.addShared("outbox-relay", this::relay);
        this.peers = wakeups.open("outbox", _ -> loop.wake());
        loops.addShared("outbox-slots", this::renewSlots);
    }

    /** Wakes whichever relays hold these slots. */
    void wake(long written) {
        if ((written & slots) != 0) {
            loop.wake();
        }
        if ((written & ~slots) != 0) {
            peers.tell(List.of());
        }
    }

    private Duration renewSlots() {
        long asked = System.nanoTime();
        slots = leases.share("outbox", OutboxRow.SLOTS);
        slotsRenewedNanos = asked;
        return Leases.TERM.dividedBy(5);
    }

    private Duration relay() {
        long started = System.nanoTime();
        if (slots == 0 || started - slotsRenewedNanos > Leases.TERM.toNanos()) {
            return POLL;
        }
        List<OutboxRow> rows = mapper.due(slots, clock.millis(), leaderless(), BATCH);
        Map<Boolean, List<OutboxRow>> failedBefore =
                rows.stream().collect(Collectors.partitioningBy(row -> row.failures() > 0));
        send(requireNonNull(failedBefore.get(false)));
        // One invalid record fails its whole batch. Sent alone, it is refused by name, and the rest
        // go through.
        requireNonNull(failedBefore.get(true)).forEach(row -> send(List.of(row)));
        if (rows.size() == BATCH) {
            return Duration.ZERO;
        }
        pace(rows.size(), started);
        return POLL;
    }

    /**
     * A record for a partition with no leader holds up its whole batch until it times out, and such
     * rows would soon fill every batch. They wait in the table, in their order.
     */
    private OutboxMapper.Except leaderless() {
        List<Partition> found =
                suspects.stream().flatMap(topic -> sender.leaderless(topic).stream()).toList();
        suspects.retainAll(found.stream().map(Partition::topic).toList());
        return new OutboxMapper.Except(found);
    }

    /**
     * Under load, lets rows gather for a moment: every round costs this service, the broker and the
     * consumer a flush each, whatever its size. At low rates a round outlasts its pace anyway.
     */
    private static void pace(int rows, long startedNanos) {
        long paceNanos = Math.min(rows * PACE_PER_ROW.toNanos(), LONGEST_PACE.toNanos());
        LockSupport.parkNanos(startedNanos + paceNanos - System.nanoTime());
    }

    private void send(List<OutboxRow> rows) {
        if (rows.isEmpty()) {
            return;
        }
        List<Optional<Throwable>> verdicts = sendTraced(rows);
        List<Long> confirmed = new ArrayList<>();
        List<Long> failed = new ArrayList<>();
        Throwable outage = null;
        for (int i = 0; i < rows.size(); i++) {
            OutboxRow row = rows.get(i);
            Throwable failure = verdicts.get(i).orElse(null);
            (failure == null ? confirmed : failed).add(row.id());
            if (failure != null && Sender.isRefusal(failure)) {
                LOG.error(
                        "Kafka refused {} {}, which stays in the outbox: {}",
                        row.type(),
                        row.recordKey(),
                        failure.toString());
                mapper.postpone(row.id(), clock.millis() + REFUSED_ROW_DELAY.toMillis());
            } else if (failure != null) {
                outage = failure;
                suspects.add(row.topic());
            }
        }
        if (!confirmed.isEmpty()) {
            mapper.delete(new IdList(confirmed));
        }
        if (!failed.isEmpty()) {
            mapper.countFailure(new IdList(failed));
        }
        if (outage != null) {
            throw new KafkaException(outage);
        }
    }

    private List<Optional<Throwable>> sendTraced(List<OutboxRow> rows) {
        var spans = new RecordSpans(tracing);
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>(rows.size());
        for (OutboxRow row : rows) {
            records.add(row.toRecord(source));
            spans.sending(records.getLast(), Math.max(row.createdAtMs(), row.dueAtMs()));
        }
        try {
            List<Optional<Throwable>> verdicts = sender.send(records);
            for (int i = 0; i < records.size(); i++) {
                if (verdicts.get(i).isPresent()) {
                    spans.failed(records.get(i), verdicts.get(i).get());
                }
            }
            return verdicts;
        } catch (RuntimeException e) {
            spans.allFailed(e);
            throw e;
        } finally {
            spans.close();
        }
    }
}
