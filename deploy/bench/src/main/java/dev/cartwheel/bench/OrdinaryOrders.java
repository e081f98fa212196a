package dev.cartwheel.bench;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.demo.Crowd;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A shop's everyday orders at a fixed rate, whatever becomes of the earlier ones. Each is timed
 * from when it was due, so a stall counts against every order that it held up.
 */
final class OrdinaryOrders {
    private static final String SKU = "KETTLE";
    private static final int CUSTOMERS = 1000;

    /** What a customer waits for. */
    enum Until {
        ACCEPTED,
        RESERVED
    }

    /**
     * @param millis that each order took, shortest first
     */
    record Times(List<Double> millis) {
        double percentile(int percent) {
            return millis.get(Math.ceilDiv(millis.size() * percent, 100) - 1);
        }
    }

    private final Duration interval;
    private final Until until;

    private final List<Api> customers;
    private final List<CompletableFuture<Long>> nanosTaken = new ArrayList<>();
    private @Nullable Thread pacer;
    private volatile boolean stopping;

    OrdinaryOrders(Stack stack, int perSecond, Until until) {
        this.interval = Duration.ofSeconds(1).dividedBy(perSecond);
        this.until = until;
        stack.operator().putSku(SKU, "Kettle", 1999);
        stack.operator().adjustStock(SKU, 1_000_000);
        this.customers =
                IntStream.range(0, CUSTOMERS)
                        .mapToObj(n -> stack.customer("regular-" + n))
                        .toList();
    }

    void start() {
        stopping = false;
        nanosTaken.clear();
        pacer = Thread.ofPlatform().daemon().start(this::pace);
    }

    Times stop() {
        stopping = true;
        try {
            requireNonNull(pacer).join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Interrupted", e);
        }
        return new Times(nanosTaken.stream().map(nanos -> nanos.join() / 1e6).sorted().toList());
    }

    private void place(Api once) {
        Api customer = until == Until.RESERVED ? once.waiting(30) : once;
        Reply reply =
                Crowd.persistently(() -> customer.placeOrder(new Api.Line(SKU, 1))).successful();
        if (until == Until.RESERVED && !reply.json().path("status").asString().equals("RESERVED")) {
            throw new Failure("An order was not reserved: " + reply);
        }
    }

    private void pace() {
        for (long due = System.nanoTime(); !stopping; due += interval.toNanos()) {
            LockSupport.parkNanos(due - System.nanoTime());
            long since = due;
            Api customer = customers.get(nanosTaken.size() % CUSTOMERS);
            nanosTaken.add(
                    CompletableFuture.supplyAsync(
                            () -> {
                                place(customer.withKey(UUID.randomUUID().toString()));
                                return System.nanoTime() - since;
                            },
                            Thread::startVirtualThread));
        }
    }
}
