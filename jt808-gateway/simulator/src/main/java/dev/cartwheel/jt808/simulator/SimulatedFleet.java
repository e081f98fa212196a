package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Terminals that register, drive, report, answer commands, reconnect, and resend until they are
 * acknowledged. They all run on one thread. Thread-safe, and still readable after {@link #close()}.
 */
public final class SimulatedFleet implements AutoCloseable {
    private static final int TICK_MILLIS = 20;

    /** Spares the gateway's accept queue: 5,000 connections a second. */
    private static final int CONNECTS_PER_TICK = 100;

    private final Plan plan;
    private final long startedAt = System.nanoTime();
    private final Tally tally = new Tally();
    private final List<Link> links = new ArrayList<>();
    private final List<SimulatedTerminal> terminals = new ArrayList<>();
    private final MultiThreadIoEventLoopGroup group;
    private final EventLoop loop;
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();

    SimulatedFleet(Plan plan) {
        this.plan = plan;
        List<Address> addresses = plan.addresses();
        group =
                new MultiThreadIoEventLoopGroup(
                        1, new DefaultThreadFactory("simulator", true), NioIoHandler.newFactory());
        loop = group.next();
        var shared =
                new Link.Shared(
                        plan, loop, FrameReader.strict(), new FrameWriter(), tally, this::now);
        for (Address address : addresses) {
            var link = new Link(shared, links.size(), address);
            links.add(link);
            terminals.add(new SimulatedTerminal(this, link, address));
        }
        loop.scheduleWithFixedDelay(this::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS)
                .addListener(ticking -> {
                    if (!ticking.isCancelled()) finished.completeExceptionally(ticking.cause());
                });
    }

    public List<SimulatedTerminal> terminals() {
        return Collections.unmodifiableList(terminals);
    }

    public Totals totals() {
        return ask(() ->
                tally.totals(
                        links.size(),
                        (int) links.stream().filter(link -> link.device.isOnline()).count()));
    }

    /** Makes no more reports. Those already made are still sent until they are answered. */
    public void stopReporting() {
        tell(() -> links.forEach(link -> link.device.reports.stop()));
    }

    /**
     * Waits until every terminal has made its last report and had all answered; false on time-out.
     */
    public boolean awaitFinished(Duration timeout) throws InterruptedException {
        try {
            return finished.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            return false;
        } catch (ExecutionException e) {
            throw new IllegalStateException("the simulator stopped", e);
        }
    }

    /** Closes every connection at once, whatever is unacknowledged. */
    @Override
    public synchronized void close() {
        group.shutdownGracefully(0, 0, TimeUnit.SECONDS).syncUninterruptibly();
    }

    private void tick() {
        long now = now();
        int connects = 0;
        boolean allFinished = true;
        for (Link link : links) {
            if (connects < CONNECTS_PER_TICK && link.wantsToConnect(now)) {
                connects++;
                link.connect();
            }
            link.advance(now);
            allFinished &= link.device.reports.isFinished();
        }
        if (allFinished) finished.complete(true);
    }

    long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedAt);
    }

    boolean isRecording() {
        return plan.recording;
    }

    /** Reads or changes the terminals' state on their thread, or directly once that has ended. */
    synchronized <T> T ask(Supplier<T> question) {
        return group.isTerminated()
                ? question.get()
                : CompletableFuture.supplyAsync(question, loop).join();
    }

    void tell(Runnable order) {
        ask(() -> {
            order.run();
            return true;
        });
    }
}
