package dev.cartwheel.messaging.wakeup;

import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import dev.cartwheel.web.Capacity;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Lets requests wait until a stored thing has settled, whichever instance settles it. Hints say
 * which ids to look at now; a poll of all waited-for ids makes up for lost hints. Either way MySQL
 * is read in batches, and is the only source of the answer.
 */
public final class Notifier<V> {
    /** Enough for a burst to be served. */
    private static final Duration PATIENCE_IN_A_CROWD = Duration.ofSeconds(2);

    private static final int BATCH = 500;

    private final Function<List<Long>, Map<Long, V>> findSettled;
    private final Duration poll;
    private final Map<Long, List<Waiter<V>>> waiters = new ConcurrentHashMap<>();
    private final Set<Long> hinted = ConcurrentHashMap.newKeySet();
    private final Semaphore room = new Semaphore(Capacity.WAITING);
    private final Semaphore briefRoom = new Semaphore(Capacity.WAITING);
    private final Loop loop;
    private final Wakeups.Channel peers;
    private long polledNanos = System.nanoTime();

    private record Waiter<V>(Predicate<V> until, CompletableFuture<V> found) {}

    /**
     * @param findSettled reads those of the given ids that are no longer worth waiting for
     */
    public Notifier(
            String name,
            Duration poll,
            Wakeups wakeups,
            Loops loops,
            Function<List<Long>, Map<Long, V>> findSettled) {
        this.findSettled = findSettled;
        this.poll = poll;
        this.loop = loops.add("notifier-" + name, this::look);
        this.peers = wakeups.open(name, this::hint);
    }

    /** Gives nothing if the time runs out, which it does early if too many are waiting already. */
    public Optional<V> await(long id, Duration patience) {
        return await(id, patience, _ -> true);
    }

    /** The same, passing over what is found until it meets a condition. */
    public Optional<V> await(long id, Duration patience, Predicate<V> until) {
        if (patience.isZero()) {
            return Optional.empty();
        }
        if (room.tryAcquire()) {
            return awaitIn(room, id, patience, until);
        }
        return briefRoom.tryAcquire()
                ? awaitIn(
                        briefRoom,
                        id,
                        Collections.min(List.of(patience, PATIENCE_IN_A_CROWD)),
                        until)
                : Optional.empty();
    }

    private Optional<V> awaitIn(Semaphore taken, long id, Duration patience, Predicate<V> until) {
        var mine = new Waiter<>(until, new CompletableFuture<>());
        waiters.merge(
                id,
                List.of(mine),
                (others, me) -> Stream.concat(others.stream(), me.stream()).toList());
        try {
            // It may have settled before we began to listen.
            hint(List.of(id));
            return Optional.of(mine.found().get(patience.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException | ExecutionException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } finally {
            waiters.computeIfPresent(
                    id,
                    (_, all) ->
                            all.size() == 1
                                    ? null
                                    : all.stream().filter(other -> !other.equals(mine)).toList());
            taken.release();
        }
    }

    /** Call after the commit that changed these. */
    public void changed(Collection<Long> ids) {
        if (!ids.isEmpty()) {
            hint(ids);
            peers.tell(ids);
        }
    }

    private void hint(Collection<Long> ids) {
        for (Long id : ids) {
            if (waiters.containsKey(id) && hinted.add(id)) {
                loop.wake();
            }
        }
    }

    private Duration look() {
        if (System.nanoTime() - polledNanos >= poll.toNanos()) {
            polledNanos = System.nanoTime();
            hinted.addAll(waiters.keySet());
        }
        List<Long> ids = List.copyOf(hinted);
        ids.forEach(hinted::remove);
        for (int from = 0; from < ids.size(); from += BATCH) {
            findSettled
                    .apply(ids.subList(from, Math.min(from + BATCH, ids.size())))
                    .forEach((id, value) -> {
                        for (Waiter<V> waiter : waiters.getOrDefault(id, List.of())) {
                            if (waiter.until().test(value)) {
                                waiter.found().complete(value);
                            }
                        }
                    });
        }
        return poll.minusNanos(System.nanoTime() - polledNanos);
    }
}
