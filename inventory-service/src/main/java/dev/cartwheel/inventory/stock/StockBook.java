package dev.cartwheel.inventory.stock;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.inventory.ledger.LedgerEntry;
import dev.cartwheel.inventory.ledger.Movement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Some SKUs' stock in memory, and the ledger entries that moving it has produced. It touches no
 * store.
 */
public final class StockBook {
    private final Map<String, Stock> stocks = new HashMap<>();
    private final Map<String, Stock> changed = new TreeMap<>();
    private final List<LedgerEntry> entries = new ArrayList<>();
    private final Instant now;

    public StockBook(List<Stock> stocks, Instant now) {
        stocks.forEach(stock -> this.stocks.put(stock.sku(), stock));
        this.now = now;
    }

    /**
     * Makes all the movements or none. Each must be of a different SKU.
     *
     * @return the first SKU that is short, if nothing moved
     */
    public Optional<String> move(List<Movement> movements) {
        List<Stock> moved = new ArrayList<>(movements.size());
        for (Movement movement : movements) {
            Stock before = stocks.get(movement.sku());
            Stock after = before == null ? null : before.after(movement.change());
            if (after == null || after.levels().anyNegative()) {
                return Optional.of(movement.sku());
            }
            moved.add(after);
        }
        for (int i = 0; i < moved.size(); i++) {
            Stock after = moved.get(i);
            stocks.put(after.sku(), after);
            changed.put(after.sku(), after);
            entries.add(LedgerEntry.of(movements.get(i), after.entries(), now));
        }
        return Optional.empty();
    }

    public Stock stockOf(String sku) {
        return requireNonNull(stocks.get(sku), sku);
    }

    public Instant now() {
        return now;
    }

    Collection<Stock> changed() {
        return changed.values();
    }

    List<LedgerEntry> entries() {
        return entries;
    }
}
