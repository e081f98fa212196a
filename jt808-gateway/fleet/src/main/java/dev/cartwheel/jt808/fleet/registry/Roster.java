package dev.cartwheel.jt808.fleet.registry;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.TerminalEvent;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.store.AfterCommit;
import dev.cartwheel.store.Batches;
import dev.cartwheel.web.TraceContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The one way to change terminals: locks their rows, lets the caller decide in memory, and stores
 * them with an event for each that came or went. After the commit, a session that has lost its row
 * is closed, on whichever instance holds it.
 */
@Component
final class Roster {
    private final TransactionTemplate transactions;
    private final TerminalMapper terminals;
    private final Batches batches;
    private final Outbox outbox;
    private final Sessions sessions;

    private record Before(Terminal terminal, @Nullable Long session, boolean online) {}

    Roster(
            TransactionTemplate transactions,
            TerminalMapper terminals,
            Batches batches,
            Outbox outbox,
            Sessions sessions) {
        this.transactions = transactions;
        this.terminals = terminals;
        this.batches = batches;
        this.outbox = outbox;
        this.sessions = sessions;
    }

    /**
     * @param decision runs in the transaction, with those of the terminals that have a row
     */
    <T> T change(Collection<String> numbers, Function<Map<String, Terminal>, T> decision) {
        return requireNonNull(
                transactions.execute(_ -> changeLocked(terminals.lock(numbers), decision)));
    }

    private <T> T changeLocked(List<Terminal> locked, Function<Map<String, Terminal>, T> decision) {
        List<Before> befores =
                locked.stream().map(row -> new Before(row, row.sessionId, row.isOnline())).toList();
        T result =
                decision.apply(
                        locked.stream().collect(Collectors.toMap(Terminal::number, row -> row)));
        List<Long> replaced = new ArrayList<>();
        List<Envelope<TerminalEvent>> events = new ArrayList<>();
        for (Before before : befores) {
            Terminal now = before.terminal();
            Long session = before.session();
            if (session != null && !now.hasSession(session)) {
                replaced.add(session);
            }
            if (now.isOnline() != before.online()) {
                long version = ++now.presenceVersion;
                events.add(
                        new Envelope<>(
                                now.isOnline()
                                        ? new TerminalEvent.CameOnline(now.number, version)
                                        : new TerminalEvent.WentOffline(now.number, version),
                                TraceContext.NONE));
            }
        }
        batches.run(TerminalMapper.class, locked, TerminalMapper::save);
        outbox.add(events);
        AfterCommit.run(() -> sessions.evict(replaced));
        return result;
    }
}
