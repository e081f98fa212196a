package dev.cartwheel.inventory.stock;

import dev.cartwheel.inventory.ledger.LedgerMapper;
import dev.cartwheel.store.Batches;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/**
 * Changes stock: locks the rows, lets the caller decide in memory, and stores levels and ledger
 * together.
 */
@Component
public final class Warehouse {
    private final StockMapper stocks;
    private final Batches batches;
    private final Clock clock;

    Warehouse(StockMapper stocks, Batches batches, Clock clock) {
        this.stocks = stocks;
        this.batches = batches;
        this.clock = clock;
    }

    /** Call inside a transaction. Each SKU is written once, however often it moved. */
    public <T> T change(Set<String> skus, Function<StockBook, T> decision) {
        var book = new StockBook(skus.isEmpty() ? List.of() : stocks.lock(skus), clock.instant());
        T result = decision.apply(book);
        batches.run(StockMapper.class, book.changed(), StockMapper::save);
        batches.run(LedgerMapper.class, book.entries(), LedgerMapper::append);
        return result;
    }
}
