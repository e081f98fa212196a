package dev.cartwheel.launcher.demo;

import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Wait;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Many clients at once, each as careful as a real one should be. */
public final class Crowd {
    static final int CONCURRENCY = 200;

    private static final Duration OUTCOME_LIMIT = Duration.ofMinutes(2);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final Duration REPORT_EVERY = Duration.ofSeconds(1);
    private static final int BAR_WIDTH = 30;

    private final AtomicInteger next = new AtomicInteger();
    private final Map<String, Integer> outcomes = new ConcurrentSkipListMap<>();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();
    private final int size;
    private final IntFunction<String> errand;

    private Crowd(int size, IntFunction<String> errand) {
        this.size = size;
        this.errand = errand;
    }

    /**
     * Shows progress on stderr, and how many had each outcome on stdout.
     *
     * @param errand what the client of that number does; gives a word for how it ended
     */
    static void run(int size, IntFunction<String> errand) {
        new Crowd(size, errand).run();
    }

    /** Repeats a request, which must be safe to repeat, until it is answered. */
    public static Reply persistently(Supplier<Reply> request) {
        return until(request, _ -> true);
    }

    /** The same, until the answer is also the one awaited. */
    public static Reply until(Supplier<Reply> request, Predicate<Reply> awaited) {
        long start = System.nanoTime();
        while (true) {
            String setback;
            try {
                Reply reply = request.get();
                if (reply.header("Retry-After").isEmpty() && awaited.test(reply)) return reply;
                setback = reply.toString();
            } catch (UncheckedIOException e) {
                setback = String.valueOf(e.getMessage());
            }
            if (System.nanoTime() - start > OUTCOME_LIMIT.toNanos()) {
                throw new Failure(
                        "No outcome after %d minutes: %s%n  See: ./cartwheel logs"
                                .formatted(OUTCOME_LIMIT.toMinutes(), setback));
            }
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        }
    }

    private void run() {
        long start = System.nanoTime();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < CONCURRENCY; i++) threads.execute(this::work);
            threads.shutdown();
            while (!Wait.until(REPORT_EVERY, threads::isTerminated)) {
                int done = outcomes.values().stream().mapToInt(Integer::intValue).sum();
                int filled = BAR_WIDTH * done / size;
                System.err.printf(
                        "  [%s%s] %s%n",
                        "#".repeat(filled), ".".repeat(BAR_WIDTH - filled), tally());
            }
        }
        RuntimeException problem = failure.get();
        if (problem != null) throw problem;
        System.out.printf("%s, in %.1f s%n", tally(), (System.nanoTime() - start) / 1e9);
    }

    private void work() {
        try {
            for (int n; failure.get() == null && (n = next.getAndIncrement()) < size; ) {
                outcomes.merge(errand.apply(n).toLowerCase(Locale.ROOT), 1, Integer::sum);
            }
        } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
        }
    }

    private String tally() {
        return outcomes.entrySet().stream()
                .map(count -> "%,d %s".formatted(count.getValue(), count.getKey()))
                .collect(Collectors.joining(", "));
    }
}
