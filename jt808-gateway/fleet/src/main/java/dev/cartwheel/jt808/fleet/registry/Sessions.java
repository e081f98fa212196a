package dev.cartwheel.jt808.fleet.registry;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.jt808.server.Line;
import dev.cartwheel.messaging.wakeup.Wakeups;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.springframework.stereotype.Component;

/**
 * The sessions that this process holds. MySQL has the say; {@link Presence} keeps the two alike.
 */
@Component
public final class Sessions {
    private static final int MAX_UNRECORDED = 65_536;

    private final long instance;

    /** Empty from before a session is stored until its terminal has been answered. */
    private final Map<Long, Optional<Line>> lines = new ConcurrentHashMap<>();

    private final BlockingQueue<Long> ended = new LinkedBlockingQueue<>(MAX_UNRECORDED);
    private final List<Runnable> onOpen = new CopyOnWriteArrayList<>();
    private final List<Runnable> onEnd = new CopyOnWriteArrayList<>();
    private final Wakeups.Channel peers;

    Sessions(Snowflake ids, Wakeups wakeups) {
        this.instance = ids.nextId();
        this.peers = wakeups.open("evictions", this::close);
    }

    /** This process, as {@code terminal.instance} names it. */
    public long instance() {
        return instance;
    }

    public Optional<Line> lineOf(long session) {
        return lines.getOrDefault(session, Optional.empty());
    }

    /**
     * @param listener runs on an event loop
     */
    public void whenOneOpens(Runnable listener) {
        onOpen.add(listener);
    }

    void whenOneEnds(Runnable listener) {
        onEnd.add(listener);
    }

    void expect(long session) {
        lines.put(session, Optional.empty());
    }

    void abandon(long session) {
        lines.remove(session);
    }

    void open(long session, Line line) {
        if (lines.replace(session, Optional.of(line)) == null) {
            line.close();
        } else {
            onOpen.forEach(Runnable::run);
        }
    }

    /** Past the queue's limit, it is the next comparison with MySQL that notices. */
    void end(long session) {
        if (lines.remove(session) != null && ended.offer(session)) {
            onEnd.forEach(Runnable::run);
        }
    }

    List<Long> takeEnded() {
        List<Long> taken = new ArrayList<>();
        ended.drainTo(taken);
        return taken;
    }

    boolean holds(long session) {
        return lines.containsKey(session);
    }

    Set<Long> opened() {
        Set<Long> opened = new HashSet<>();
        lines.forEach((session, line) -> line.ifPresent(_ -> opened.add(session)));
        return opened;
    }

    void evict(List<Long> replaced) {
        List<Long> elsewhere = replaced.stream().filter(session -> !holds(session)).toList();
        close(replaced);
        if (!elsewhere.isEmpty()) {
            peers.tell(elsewhere);
        }
    }

    void close(Collection<Long> replaced) {
        for (Long session : replaced) {
            Optional.ofNullable(lines.remove(session)).flatMap(line -> line).ifPresent(Line::close);
        }
    }
}
