package dev.cartwheel.jt808.server;

import dev.cartwheel.events.TopicNames;
import dev.cartwheel.messaging.Sender;
import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import dev.cartwheel.store.OutageLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Takes records from the event loops to Kafka on a thread of its own, and hands each loop its
 * verdicts in one task. A round is whatever gathered during the round before.
 *
 * <p>What Kafka does not confirm is sent again until it does, so an outage costs memory: at the
 * limit, connections that are owed a receipt stop reading, and at twice the limit further reports
 * are dropped unanswered, for their terminals to send again.
 */
final class Journal {

    private final Sender sender;
    private final long limitBytes;
    private final AtomicLong heldBytes = new AtomicLong();
    private final Queue<Parcel> waiting = new ConcurrentLinkedQueue<>();
    private final List<Parcel> round = new ArrayList<>();
    private final OutageLog refusals = new OutageLog("Storing a terminal's message");
    private final Loop loop;

    /** One record, and what to tell its terminal. */
    static final class Entry {
        /** Roughly the objects that go with a record, here and in the producer. */
        private static final int OVERHEAD_BYTES = 256;

        final ProducerRecord<byte[], byte[]> record;
        final @Nullable Receipt receipt;
        final int cost;
        boolean refused;

        Entry(byte[] key, byte[] value, @Nullable Receipt receipt) {
            this.record = new ProducerRecord<>(TopicNames.TERMINAL_MESSAGES, key, value);
            this.receipt = receipt;
            this.cost = value.length + OVERHEAD_BYTES;
        }
    }

    private record Parcel(Worker from, List<Entry> entries) {}

    Journal(Sender sender, Loops loops, long limitBytes) {
        this.sender = sender;
        this.limitBytes = limitBytes;
        this.loop = loops.add("terminal-journal", this::sendRound);
    }

    long heldBytes() {
        return heldBytes.get();
    }

    boolean isFull() {
        return heldBytes.get() >= limitBytes;
    }

    /** Makes room for an entry, if there is any. One that nobody waits for gives way first. */
    boolean reserve(Entry entry) {
        if (heldBytes.get() >= (entry.receipt == null ? limitBytes / 2 : 2 * limitBytes)) {
            return false;
        }
        heldBytes.addAndGet(entry.cost);
        return true;
    }

    /** Never blocks. Each entry must have been {@linkplain #reserve reserved}. */
    void submit(Worker from, List<Entry> entries) {
        waiting.add(new Parcel(from, entries));
        loop.wake();
    }

    private Duration sendRound() {
        if (round.isEmpty()) {
            for (Parcel parcel = waiting.poll(); parcel != null; parcel = waiting.poll()) {
                round.add(parcel);
            }
        }
        if (round.isEmpty()) {
            return Loops.UNTIL_WOKEN;
        }
        List<Entry> run = new ArrayList<>();
        Map<Worker, List<Entry>> byWorker = new HashMap<>();
        for (Parcel parcel : round) {
            byWorker.computeIfAbsent(parcel.from(), _ -> new ArrayList<>())
                    .addAll(parcel.entries());
            run.addAll(parcel.entries());
        }
        send(run);
        round.clear();
        byWorker.forEach(Worker::confirm);
        return Duration.ZERO;
    }

    /**
     * Call once an entry's receipt is written, so that a slow event loop is covered by the limit.
     */
    void release(long bytes) {
        heldBytes.addAndGet(-bytes);
    }

    /**
     * Throws unless each entry is stored or refused. The whole round is then sent again, which
     * keeps each terminal's order; consumers expect repeats.
     */
    private void send(List<Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>(entries.size());
        entries.forEach(entry -> records.add(entry.record));
        List<Optional<Throwable>> verdicts = sender.send(records);
        for (int i = 0; i < entries.size(); i++) {
            Throwable failure = verdicts.get(i).orElse(null);
            entries.get(i).refused = failure != null;
            if (failure != null && Sender.isRefusal(failure)) {
                refusals.failed(failure);
            } else if (failure != null) {
                throw new KafkaException(failure);
            }
        }
    }
}
