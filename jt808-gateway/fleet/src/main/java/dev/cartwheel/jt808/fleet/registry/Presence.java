package dev.cartwheel.jt808.fleet.registry;

import dev.cartwheel.store.IdList;
import dev.cartwheel.store.Loops;
import dev.cartwheel.store.OutageLog;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import org.springframework.stereotype.Component;

/**
 * Keeps MySQL's idea of who is online true. It records the sessions that end here, and every few
 * seconds compares the two in full, which makes up for lost hints, failed writes and instances that
 * were killed.
 */
@Component
final class Presence implements AutoCloseable {
    private static final Duration ROUND = Duration.ofMillis(2500);
    private static final Duration PRESUMED_DEAD = Duration.ofSeconds(8);
    private static final int BATCH = 500;

    private final PresenceMapper mapper;
    private final Roster roster;
    private final Sessions sessions;
    private long comparedNanos = System.nanoTime() - ROUND.toNanos();
    private List<Long> suspects = List.of();

    Presence(PresenceMapper mapper, Roster roster, Sessions sessions, Loops loops) {
        this.mapper = mapper;
        this.roster = roster;
        this.sessions = sessions;
        // Before any session, so that no session belongs to an instance that nobody watches.
        mapper.beat(sessions.instance());
        sessions.whenOneEnds(loops.add("terminal-presence", this::step)::wake);
    }

    @Override
    public void close() {
        try {
            end(mapper.sessionsOf(sessions.instance()));
            mapper.forget(sessions.instance(), 0);
        } catch (RuntimeException e) {
            new OutageLog("Marking terminals offline").failed(e);
        }
    }

    private Duration step() {
        end(sessions.takeEnded());
        if (System.nanoTime() - comparedNanos >= ROUND.toNanos()) {
            List<Long> suspected = suspects;
            suspects = List.of();
            mapper.beat(sessions.instance());
            compare();
            suspects = mapper.silentFor(PRESUMED_DEAD.toSeconds());
            // Twice running, since after an outage of MySQL every instance looks dead once.
            suspects.stream().filter(suspected::contains).forEach(this::bury);
            comparedNanos = System.nanoTime();
        }
        return ROUND.minusNanos(System.nanoTime() - comparedNanos);
    }

    /**
     * A session is held before it is stored and opened after, which fixes the order of the reads.
     */
    private void compare() {
        Set<Long> unrecorded = sessions.opened();
        List<Long> recorded = mapper.sessionsOf(sessions.instance());
        recorded.forEach(unrecorded::remove);
        end(recorded.stream().filter(session -> !sessions.holds(session)).toList());
        // One that was only presumed dead still has its row; the others were replaced.
        Set<Long> replaced = new HashSet<>(unrecorded);
        forEachRow(
                List.copyOf(unrecorded),
                terminal -> {
                    terminal.instance = sessions.instance();
                    replaced.remove(terminal.sessionId);
                });
        sessions.close(replaced);
    }

    /** Session ids stay, so that an instance that was only frozen can claim them back. */
    private void bury(long instance) {
        forEachRow(mapper.sessionsOf(instance), terminal -> terminal.instance = null);
        mapper.forget(instance, PRESUMED_DEAD.toSeconds());
    }

    private void end(List<Long> ended) {
        forEachRow(ended, Terminal::endSession);
    }

    /** A terminal that has a newer session by now is left alone. */
    private void forEachRow(List<Long> ids, Consumer<Terminal> change) {
        for (List<Long> batch : ids.stream().gather(Gatherers.windowFixed(BATCH)).toList()) {
            List<String> numbers = mapper.numbersOf(new IdList(batch));
            Set<Long> wanted = new HashSet<>(batch);
            if (!numbers.isEmpty()) {
                roster.change(
                        numbers,
                        rows -> {
                            rows.values().stream()
                                    .filter(row -> wanted.contains(row.sessionId))
                                    .forEach(change);
                            return rows;
                        });
            }
        }
    }
}
