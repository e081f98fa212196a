package dev.cartwheel.orders.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.cartwheel.store.Attempts;
import dev.cartwheel.store.Batches;
import dev.cartwheel.web.Problem;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongFunction;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores SKUs, each write under the next catalogue version. */
@Component
final class SkuWriter {
    private static final int ROWS_A_STATEMENT = 2000;
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final SkuMapper mapper;
    private final Batches batches;
    private final TransactionTemplate transactions;

    /** Writers wait here rather than at the version's row, where each would hold a connection. */
    private final ReentrantLock turn = new ReentrantLock(true);

    SkuWriter(SkuMapper mapper, Batches batches, TransactionTemplate transactions) {
        this.mapper = mapper;
        this.batches = batches;
        this.transactions = transactions;
    }

    /** Whether the SKU is new. */
    boolean save(Sku sku) {
        return underNextVersion(version -> mapper.save(sku, version)) == 1;
    }

    void saveAll(List<SkuFile.Entry> entries) {
        List<SkuFile.Entry> sorted =
                entries.stream()
                        .sorted(
                                Comparator.comparing(SkuFile.Entry::statesActive)
                                        .thenComparing(entry -> entry.sku().sku()))
                        .toList();
        var _ =
                underNextVersion(version -> {
                    for (List<SkuFile.Entry> part : Lists.partition(sorted, ROWS_A_STATEMENT)) {
                        batches.run(
                                SkuMapper.class,
                                part,
                                (batch, entry) -> {
                                    if (entry.statesActive()) {
                                        batch.save(entry.sku(), version);
                                    } else {
                                        batch.saveKeepingActive(entry.sku(), version);
                                    }
                                });
                    }
                    return version;
                });
    }

    private <T> T underNextVersion(LongFunction<T> write) {
        if (!Uninterruptibles.tryLockUninterruptibly(turn, PATIENCE)) {
            throw new Problem(503, "overloaded", "Other changes to the catalogue are being stored");
        }
        try {
            return Attempts.winningRaces(() ->
                    requireNonNull(
                            transactions.execute(_ -> {
                                mapper.raiseVersion();
                                return write.apply(mapper.version());
                            })));
        } finally {
            turn.unlock();
        }
    }
}
