package dev.cartwheel.orders.sale;

import dev.cartwheel.orders.quota.QuotaNames;
import dev.cartwheel.store.Loops;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Copies each sale that is open or about to open from MySQL to Redis, every second. It assumes
 * nothing about what Redis holds, so it also repairs an emptied or rolled-back one, and reclaims
 * holds that never became orders.
 */
@Component
final class Preheater {
    private static final Duration INTERVAL = Duration.ofSeconds(1);
    private static final Duration LEAD = Duration.ofMinutes(5);
    private static final Duration LOCK_LEASE = Duration.ofSeconds(5);

    private final SaleMapper mapper;
    private final Turnstile turnstile;
    private final RedissonClient redis;
    private final TransactionTemplate snapshot;
    private final Clock clock;

    Preheater(
            SaleMapper mapper,
            Turnstile turnstile,
            RedissonClient redis,
            PlatformTransactionManager transactions,
            Clock clock,
            Loops loops) {
        this.mapper = mapper;
        this.turnstile = turnstile;
        this.redis = redis;
        this.snapshot = new TransactionTemplate(transactions);
        snapshot.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
        this.clock = clock;
        loops.addShared("sale-preheater", this::preheatAll);
    }

    private Duration preheatAll() {
        for (String id : mapper.readyBy(clock.instant().plus(LEAD))) {
            RLock lock = redis.getLock(Turnstile.key(id, "lock"));
            if (tryLock(lock)) {
                try {
                    snapshot.executeWithoutResult(_ -> mapper.find(id).ifPresent(this::preheat));
                } finally {
                    if (lock.isHeldByCurrentThread()) {
                        lock.unlock();
                    }
                }
            }
        }
        return INTERVAL;
    }

    /**
     * The holds are read after MySQL's snapshot was taken. Each order in the snapshot then has its
     * hold among them, and no unit is counted twice or missed.
     */
    private void preheat(Sale sale) {
        if (!turnstile.knows(sale)) {
            turnstile.loadBuyers(
                    sale.id(),
                    mapper.quotasUnder(QuotaNames.saleUnitsOf(sale.id(), "")).stream()
                            .collect(
                                    Collectors.toMap(
                                            SaleMapper.Tally::name,
                                            buyer -> Long.toString(buyer.n()))));
        }
        Set<String> held = turnstile.heldKeys(sale.id());
        turnstile.reconcile(sale, held.isEmpty() ? List.of() : mapper.storedKeys(held));
    }

    private static boolean tryLock(RLock lock) {
        try {
            return lock.tryLock(0, LOCK_LEASE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
