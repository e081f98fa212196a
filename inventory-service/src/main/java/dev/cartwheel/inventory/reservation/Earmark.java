package dev.cartwheel.inventory.reservation;

import dev.cartwheel.events.EarmarkReply;
import dev.cartwheel.events.EarmarkReply.Outcome;
import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.events.SaleEvent;
import dev.cartwheel.inventory.ledger.Movement;
import dev.cartwheel.inventory.stock.StockBook;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The stock set aside for a flash sale.
 *
 * @param remaining units earmarked and not held by an order
 * @param seenOrders distinct orders of this sale that have arrived
 * @param acceptedOrders how many there will be, once the sale has closed
 */
public record Earmark(
        String saleId,
        int version,
        Outcome outcome,
        String sku,
        long remaining,
        long seenOrders,
        long acceptedOrders) {
    /**
     * Only a higher version counts, so a closing that overtakes its scheduling makes that a
     * duplicate.
     */
    public static Earmark decide(@Nullable Earmark before, SaleEvent sale, StockBook book) {
        if (before != null && before.version >= sale.version()) {
            return before;
        }
        Earmark old =
                before != null
                        ? before
                        : new Earmark(
                                sale.saleId(), 0, Outcome.EARMARK_REFUSED, sale.sku(), 0, 0, 0);
        return switch (sale.change()) {
            case CLOSED ->
                    new Earmark(
                                    old.saleId,
                                    sale.version(),
                                    Outcome.EARMARK_CLOSED,
                                    old.sku,
                                    old.remaining,
                                    old.seenOrders,
                                    sale.acceptedOrders())
                            .returnIfDone(book);
            case SCHEDULED -> {
                // A sale is edited only before it has an order.
                old.giveBack(book);
                boolean granted =
                        book.move(
                                        List.of(
                                                Movement.forSale(
                                                        sale.saleId(),
                                                        sale.sku(),
                                                        sale.quantity())))
                                .isEmpty();
                yield new Earmark(
                        sale.saleId(),
                        sale.version(),
                        granted ? Outcome.EARMARKED : Outcome.EARMARK_REFUSED,
                        sale.sku(),
                        granted ? sale.quantity() : 0,
                        0,
                        0);
            }
        };
    }

    /** Whether its orders still take from it and give back to it, and not from ordinary stock. */
    public boolean isLive() {
        return outcome == Outcome.EARMARKED
                || (outcome == Outcome.EARMARK_CLOSED && seenOrders < acceptedOrders);
    }

    /** Accounts for a decision on one of the sale's orders. */
    public Earmark after(
            @Nullable Reservation before, Reservation decided, OrderEvent order, StockBook book) {
        long units = order.items().getFirst().quantity();
        long freed =
                !isLive()
                        ? 0
                        : (before != null && before.holdsStock() ? units : 0)
                                - (decided.holdsStock() ? units : 0);
        return new Earmark(
                        saleId,
                        version,
                        outcome,
                        sku,
                        remaining + freed,
                        seenOrders + (before == null ? 1 : 0),
                        acceptedOrders)
                .returnIfDone(book);
    }

    public EarmarkReply reply() {
        return new EarmarkReply(saleId, version, outcome);
    }

    private Earmark returnIfDone(StockBook book) {
        if (isLive()) {
            return this;
        }
        giveBack(book);
        return new Earmark(saleId, version, outcome, sku, 0, seenOrders, acceptedOrders);
    }

    private void giveBack(StockBook book) {
        if (remaining > 0
                && book.move(List.of(Movement.forSale(saleId, sku, -remaining))).isPresent()) {
            throw new IllegalStateException(
                    "Sale %s has %d units left, but %s has fewer earmarked"
                            .formatted(saleId, remaining, sku));
        }
    }
}
