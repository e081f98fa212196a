package dev.cartwheel.messaging.outbox;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.store.AfterCommit;
import dev.cartwheel.store.Batches;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Writes events to the table that the {@link Relay} sends from. */
final class TableOutbox implements Outbox {
    private final Batches batches;
    private final Snowflake ids;
    private final Clock clock;
    private final Relay relay;

    TableOutbox(Batches batches, Snowflake ids, Clock clock, Relay relay) {
        this.batches = batches;
        this.ids = ids;
        this.clock = clock;
        this.relay = relay;
    }

    @Override
    public void add(List<? extends Envelope<?>> events) {
        long slots = insert(events, 0);
        AfterCommit.run(() -> relay.wake(slots));
    }

    @Override
    public void addDelayed(List<? extends Envelope<?>> events, Instant due) {
        insert(events, due.toEpochMilli());
    }

    private long insert(List<? extends Envelope<?>> events, long dueAtMs) {
        long nowMs = clock.millis();
        long slots = 0;
        List<OutboxRow> rows = new ArrayList<>(events.size());
        for (Envelope<?> event : events) {
            rows.add(OutboxRow.of(ids.nextId(), event, dueAtMs, nowMs));
            slots |= 1L << rows.getLast().slot();
        }
        batches.run(OutboxMapper.class, rows, OutboxMapper::insert);
        return slots;
    }
}
