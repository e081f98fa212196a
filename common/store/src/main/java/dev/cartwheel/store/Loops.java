package dev.cartwheel.store;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.context.SmartLifecycle;

/** Runs a service's {@link Loop}s from before it takes requests until after it has drained them. */
public class Loops implements SmartLifecycle {
    /** A rest that in practice only {@link Loop#wake} ends. */
    public static final Duration UNTIL_WOKEN = Duration.ofDays(1);

    private static final Duration STOP_PATIENCE = Duration.ofSeconds(2);

    private final List<Loop> loops = new ArrayList<>();
    private final boolean takesSharedWork;
    private boolean running;

    public Loops() {
        this(true);
    }

    Loops(boolean takesSharedWork) {
        this.takesSharedWork = takesSharedWork;
    }

    /**
     * For work that any instance can do for all. An instance with {@code
     * cartwheel.shared-work=false} leaves it to the others.
     */
    public Loop addShared(String name, Supplier<Duration> step) {
        return takesSharedWork ? add(name, step) : new Loop(name, step);
    }

    /**
     * @param step does some work and returns how long to rest afterwards
     */
    public synchronized Loop add(String name, Supplier<Duration> step) {
        var loop = new Loop(name, step);
        loops.add(loop);
        if (running) {
            loop.start();
        }
        return loop;
    }

    @Override
    public synchronized void start() {
        running = true;
        loops.forEach(Loop::start);
    }

    @Override
    public synchronized void stop() {
        running = false;
        loops.forEach(Loop::askToStop);
        try {
            for (Loop loop : loops) {
                loop.awaitStop(STOP_PATIENCE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        loops.clear();
    }

    @Override
    public synchronized boolean isRunning() {
        return running;
    }

    @Override
    public int getPhase() {
        return 0;
    }
}
