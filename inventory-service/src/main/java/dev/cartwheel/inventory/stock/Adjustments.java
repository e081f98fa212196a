package dev.cartwheel.inventory.stock;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.inventory.ledger.Movement;
import dev.cartwheel.store.Attempts;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.web.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Adds or removes available stock, once for each Idempotency-Key. */
@Component
final class Adjustments {
    /** The largest whole number that JavaScript reads exactly. */
    static final long MAX_UNITS = (1L << 53) - 1;

    private final TransactionTemplate transactions;
    private final Warehouse warehouse;
    private final StockMapper stocks;
    private final AdjustmentMapper adjustments;

    Adjustments(
            TransactionTemplate transactions,
            Warehouse warehouse,
            StockMapper stocks,
            AdjustmentMapper adjustments) {
        this.transactions = transactions;
        this.warehouse = warehouse;
        this.stocks = stocks;
        this.adjustments = adjustments;
    }

    Idempotent<Stock> apply(RequestKey request, Movement movement) {
        return Attempts.winningRaces(() ->
                requireNonNull(
                        transactions.execute(_ -> {
                            stocks.createIfAbsent(movement.sku());
                            return warehouse.change(
                                    Set.of(movement.sku()),
                                    book -> applyOnce(request, movement, book));
                        })));
    }

    /**
     * The key is looked up under the SKU's lock, so a concurrent repeat has committed or not begun.
     */
    private Idempotent<Stock> applyOnce(RequestKey request, Movement movement, StockBook book) {
        Stock before = book.stockOf(movement.sku());
        Optional<String> earlier = adjustments.fingerprintOf(request.key());
        if (earlier.isPresent()) {
            request.requireSameAs(earlier.get());
            return new Idempotent<>(before, true);
        }
        if (before.levels().total() + movement.change().total() > MAX_UNITS) {
            throw Problem.ofField(
                    409, "too-much-stock", "delta", "would take the stock past " + MAX_UNITS);
        }
        if (book.move(List.of(movement)).isPresent()) {
            throw Problem.ofField(
                    409,
                    "insufficient-stock",
                    "delta",
                    "would remove more than the " + before.available() + " available");
        }
        Stock after = book.stockOf(movement.sku());
        adjustments.insert(request, after);
        return new Idempotent<>(after, false);
    }
}
