package dev.cartwheel.store;

import dev.cartwheel.web.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Lets many callers share one transaction.
 *
 * <p>Callers queue their work and wait. One writer takes whatever has gathered, so a batch is as
 * large as the previous commit was slow, and a lone caller waits for nobody. A caller is answered
 * only after the commit. One bad member fails alone.
 *
 * <p>A 503 from here does not mean that nothing was stored: the commit's reply may have been lost.
 * Callers must undo nothing; the client repeats its request, and the unique key decides.
 */
public final class GroupCommit<I, O> implements Committer<I, O>, AutoCloseable {
    private static final String OVERLOADED = "overloaded";

    private final OutageLog outages;
    private final Function<List<I>, List<O>> transaction;
    private final Limits limits;
    private final BlockingQueue<Member<I, O>> queue;
    private final QueueMetrics metrics;
    private final Thread writer;
    private volatile boolean closed;

    /**
     * @param queue callers that may wait; the next gets 503 at once
     * @param batch most members in one transaction
     * @param patience how long a caller waits before it gets 503
     */
    public record Limits(
            @DefaultValue("4096") int queue,
            @DefaultValue("500") int batch,
            @DefaultValue("8s") Duration patience) {}

    private record Member<I, O>(I work, CompletableFuture<O> result) {}

    /**
     * @param transaction commits a batch, and returns one result a member, in the same order
     */
    public GroupCommit(String name, Limits limits, Function<List<I>, List<O>> transaction) {
        this.transaction = transaction;
        this.limits = limits;
        this.outages = new OutageLog(name);
        this.queue = new ArrayBlockingQueue<>(limits.queue());
        this.metrics = new QueueMetrics(name, queue, limits.queue());
        this.writer = Thread.ofPlatform().daemon().name(name).start(this::writeUntilClosed);
    }

    @Override
    public O commit(I work) {
        var member = new Member<I, O>(work, new CompletableFuture<>());
        if (closed || !queue.offer(member)) {
            metrics.refused();
            throw new Problem(503, OVERLOADED, "Too many requests are waiting to be stored");
        }
        try {
            return member.result().get(limits.patience().toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure
                    ? failure
                    : new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw giveUp(member);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw giveUp(member);
        }
    }

    @Override
    public void close() {
        closed = true;
        writer.interrupt();
        metrics.close();
        queue.forEach(member -> member.result().completeExceptionally(StoreProblems.unavailable()));
    }

    /**
     * Whether this is the store's own 503, after which reading from it would only add to its load.
     */
    public static boolean isUnavailable(Problem problem) {
        return problem.code().equals(OVERLOADED)
                || problem.code().equals(StoreProblems.UNAVAILABLE);
    }

    int waiting() {
        return queue.size();
    }

    private Problem giveUp(Member<I, O> member) {
        member.result().cancel(false);
        return StoreProblems.unavailable();
    }

    private void writeUntilClosed() {
        while (!closed) {
            List<Member<I, O>> batch = new ArrayList<>();
            try {
                batch.add(queue.take());
            } catch (InterruptedException e) {
                return;
            }
            queue.drainTo(batch, limits.batch() - 1);
            batch.removeIf(member -> member.result().isCancelled());
            try {
                Attempts.isolating(
                        batch,
                        this::write,
                        (member, e) -> member.result().completeExceptionally(e));
            } catch (RuntimeException | Error e) {
                outages.failed(e);
                batch.forEach(member ->
                        member.result().completeExceptionally(StoreProblems.unavailable()));
            }
        }
    }

    private void write(List<Member<I, O>> batch) {
        long started = System.nanoTime();
        List<O> results = transaction.apply(batch.stream().map(Member::work).toList());
        metrics.wrote(batch.size(), started);
        for (int i = 0; i < batch.size(); i++) {
            batch.get(i).result().complete(results.get(i));
        }
    }
}
