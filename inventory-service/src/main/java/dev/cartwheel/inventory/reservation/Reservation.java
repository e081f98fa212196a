package dev.cartwheel.inventory.reservation;

import dev.cartwheel.events.Holding;
import dev.cartwheel.events.InventoryReply;
import dev.cartwheel.events.Item;
import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.inventory.ledger.Movement;
import dev.cartwheel.inventory.stock.StockBook;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is held for an order. Its row is the duplicate check.
 *
 * @param version the highest version of the order acted on
 * @param shortSku why it was rejected
 */
public record Reservation(
        long orderId, int version, Holding holding, @Nullable String shortSku, Instant decidedAt) {
    /**
     * Gives the order what it wants, for all its items or none.
     *
     * <p>Only a higher version counts. So a release that overtakes its reserve leaves a row that
     * makes the reserve a duplicate.
     */
    static Reservation decide(
            @Nullable Reservation before, OrderEvent order, boolean earmarked, StockBook book) {
        if (before != null && before.version >= order.version()) {
            return before;
        }
        Holding from = before != null && before.holdsStock() ? before.holding : Holding.RELEASED;
        List<Movement> movements = new ArrayList<>();
        if (from != order.wants()) {
            for (Item item : order.items()) {
                movements.add(
                        Movement.forOrder(order.orderId(), item, from, order.wants(), earmarked));
            }
        }
        Optional<String> shortSku = book.move(movements);
        if (shortSku.isPresent() && (before != null || order.wants() != Holding.RESERVED)) {
            throw new IllegalStateException(
                    "Order %d wants %s, but its %s is not held"
                            .formatted(order.orderId(), order.wants(), shortSku.get()));
        }
        Holding to = shortSku.isPresent() ? Holding.REJECTED : order.wants();
        return new Reservation(
                order.orderId(), order.version(), to, shortSku.orElse(null), book.now());
    }

    boolean holdsStock() {
        return holding == Holding.RESERVED || holding == Holding.SOLD;
    }

    InventoryReply reply() {
        return new InventoryReply(orderId, version, holding, shortSku);
    }
}
