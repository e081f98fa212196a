package dev.cartwheel.bench;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.launcher.api.Api;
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
    private static final Duration INTERVAL = Duration.ofMillis(20);

    private final List<Api> customers;
    private final List<CompletableFuture<Long>> nanosTaken = new ArrayList<>();
    private @Nullable Thread pacer;
    private volatile boolean stopping;

    OrdinaryOrders(Stack stack) {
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

    double stopAndGiveP99Millis() {
        stopping = true;
        try {
            requireNonNull(pacer).join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Interrupted", e);
        }
        long[] sorted = nanosTaken.stream().mapToLong(CompletableFuture::join).sorted().toArray();
        return sorted[Math.ceilDiv(sorted.length * 99, 100) - 1] / 1e6;
    }

    private void pace() {
        for (long due = System.nanoTime(); !stopping; due += INTERVAL.toNanos()) {
            LockSupport.parkNanos(due - System.nanoTime());
            long since = due;
            Api customer = customers.get(nanosTaken.size() % CUSTOMERS);
            nanosTaken.add(
                    CompletableFuture.supplyAsync(
                            () -> {
                                Api once = customer.withKey(UUID.randomUUID().toString());
                                Crowd.persistently(() -> once.placeOrder(new Api.Line(SKU, 1)))
                                        .successful();
                                return System.nanoTime() - since;
                            },
                            Thread::startVirtualThread));
        }
    }
}
