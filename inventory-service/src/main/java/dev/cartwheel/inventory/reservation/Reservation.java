package dev.cartwheel.inventory.reservation;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.InventoryReply;
import dev.cartwheel.events.OrderCreated;
import dev.cartwheel.inventory.ledger.Movement;
import dev.cartwheel.inventory.stock.StockBook;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was decided for an order. Its row is the duplicate check.
 *
 * @param version of the order, when this was decided
 * @param shortSku why it was rejected
 */
record Reservation(
        long orderId, int version, State state, @Nullable String shortSku, Instant decidedAt) {
    enum State {
        RESERVED,
        REJECTED
    }

    /** Holds all of an order's items, or none. */
    static Reservation decide(OrderCreated order, StockBook book) {
        List<Movement> movements =
                order.items().stream()
                        .map(item -> Movement.reserved(item, order.orderId()))
                        .toList();
        Optional<String> shortSku = book.move(movements);
        return new Reservation(
                order.orderId(),
                order.version(),
                shortSku.isPresent() ? State.REJECTED : State.RESERVED,
                shortSku.orElse(null),
                book.now());
    }

    InventoryReply reply() {
        return switch (state) {
            case RESERVED -> new InventoryReply.Reserved(orderId, version);
            case REJECTED ->
                    new InventoryReply.Rejected(orderId, version, requireNonNull(shortSku));
        };
    }
}
