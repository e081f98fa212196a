package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.store.OutageLog;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.DecoderException;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The state of one event loop. Buffers, counters and the timer live here and not in each
 * connection, which keeps a connection small and needs no lock.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The timer runs until its loop ends.
final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final int TICK_MILLIS = 250;

    final Shared shared;
    final Tally tally;
    final Draft draft = new Draft(this);
    final Doorman doorman;
    final FrameWriter writer = new FrameWriter();

    private final EventExecutor loop;
    private final FrameReader reader;
    private final List<Connection> connections = new ArrayList<>();
    private final OutageLog faults = new OutageLog("Serving a terminal");
    private List<Journal.Entry> unsent = new ArrayList<>();
    private boolean draining;

    Worker(Shared shared, EventExecutor loop, MeterRegistry metrics) {
        this.shared = shared;
        this.loop = loop;
        this.tally = new Tally(metrics, shared.protocol());
        this.doorman = new Doorman(this);
        this.reader = shared.settings().lenient() ? FrameReader.lenient() : FrameReader.strict();
        loop.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Runs a task on this loop, unless the server has stopped. */
    void execute(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException e) {
            LOG.debug("A task came after the server had stopped", e);
        }
    }

    /** Gives null at the limit of connections. */
    @Nullable Connection open(Link link) {
        if (shared.connections().incrementAndGet() > shared.settings().maxConnections()
                || draining) {
            shared.connections().decrementAndGet();
            return null;
        }
        var connection = new Connection(this, link);
        connection.slot = connections.size();
        connections.add(connection);
        return connection;
    }

    void forget(Connection connection) {
        Connection last = connections.removeLast();
        if (last != connection) {
            last.slot = connection.slot;
            connections.set(last.slot, last);
        }
        shared.connections().decrementAndGet();
    }

    /** The next good frame, valid until the next call; null when more bytes are needed. */
    @Nullable Frame nextFrame(ByteBuf in) {
        if (draining) {
            in.skipBytes(in.readableBytes());
        }
        while (in.isReadable()) {
            FrameReader.Outcome found = reader.next(in);
            if (found == FrameReader.Outcome.FRAME) {
                return reader.frame();
            } else if (found == FrameReader.Outcome.INCOMPLETE) {
                break;
            }
            tally.dropped(found);
        }
        return null;
    }

    /** Entries leave together, once the loop has read every connection that was ready. */
    void submit(Journal.Entry entry) {
        Receipt receipt = entry.receipt;
        if (!shared.journal().reserve(entry)) {
            if (receipt != null) {
                tally.dropped(Tally.Drop.KAFKA_BEHIND);
            }
            return;
        }
        if (receipt != null) {
            receipt.connection.owe(entry.cost);
        }
        if (unsent.isEmpty()) {
            execute(this::handOver);
        }
        unsent.add(entry);
    }

    /** Called by the journal's thread with entries that Kafka has stored or refused. */
    void confirm(List<Journal.Entry> entries) {
        execute(() -> acknowledge(entries));
    }

    /** Takes no more frames. Receipts are still written. */
    void drain() {
        draining = true;
    }

    void closeAll() {
        while (!connections.isEmpty()) {
            connections.getLast().close(Tally.Close.SHUTDOWN);
        }
    }

    /** Broken links and failed TLS or PROXY handshakes are routine; anything else is our fault. */
    void failed(Throwable cause) {
        if (cause instanceof IOException || cause instanceof DecoderException) {
            LOG.debug("A terminal's link failed", cause);
        } else {
            faults.failed(cause);
        }
    }

    private void handOver() {
        shared.journal().submit(this, unsent);
        unsent = new ArrayList<>();
    }

    private void acknowledge(List<Journal.Entry> entries) {
        long bytes = 0;
        for (Journal.Entry entry : entries) {
            bytes += entry.cost;
        }
        shared.journal().release(bytes);
        // A connection is flushed while its objects are in the cache, unless more may follow.
        List<Connection> stillOwed = new ArrayList<>();
        for (Journal.Entry entry : entries) {
            Receipt receipt = entry.receipt;
            if (receipt != null) {
                Connection connection = receipt.connection;
                connection.owe(-entry.cost);
                receipt.write(!entry.refused);
                if (connection.isOwed()) {
                    stillOwed.add(connection);
                } else {
                    connection.link.flush();
                }
            }
        }
        stillOwed.forEach(connection -> connection.link.flush());
    }

    /** Backwards, because closing a connection moves the last one into its slot. */
    private void tick() {
        for (int slot = connections.size() - 1; slot >= 0; slot--) {
            Connection connection = connections.get(slot);
            try {
                connection.tick(TICK_MILLIS);
            } catch (RuntimeException e) {
                failed(e);
                connection.close(Tally.Close.ERROR);
            }
        }
    }
}
