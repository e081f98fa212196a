package dev.cartwheel.inventory.reservation;

import dev.cartwheel.events.Holding;
import dev.cartwheel.events.InventoryReply;
import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.inventory.ledger.Movement;
import dev.cartwheel.inventory.stock.StockBook;
import java.time.Instant;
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
    public static Reservation decide(
            @Nullable Reservation before, OrderEvent order, StockBook book) {
        if (before != null && before.version >= order.version()) {
            return before;
        }
        Holding from =
                before == null || before.holding == Holding.REJECTED
                        ? Holding.RELEASED
                        : before.holding;
        Optional<String> shortSku =
                from == order.wants()
                        ? Optional.empty()
                        : book.move(
                                order.items().stream()
                                        .map(
                                                item ->
                                                        Movement.forOrder(
                                                                order.orderId(),
                                                                item,
                                                                from,
                                                                order.wants()))
                                        .toList());
        if (shortSku.isPresent() && (before != null || order.wants() != Holding.RESERVED)) {
            throw new IllegalStateException(
                    "Order %d wants %s, but its %s is not held"
                            .formatted(order.orderId(), order.wants(), shortSku.get()));
        }
        Holding to = shortSku.isPresent() ? Holding.REJECTED : order.wants();
        return new Reservation(
                order.orderId(), order.version(), to, shortSku.orElse(null), book.now());
    }

    public InventoryReply reply() {
        return new InventoryReply(orderId, version, holding, shortSku);
    }
}
