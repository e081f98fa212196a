package dev.cartwheel.events;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something happened to an order. Each event says everything that inventory-service needs, so it
 * can act on the highest version it has seen and ignore the order of arrival.
 *
 * @param version rises each time {@code wants} changes; the answer repeats it
 */
public record OrderEvent(
        @JsonFormat(shape = JsonFormat.Shape.STRING) long orderId,
        int version,
        Change change,
        Holding wants,
        String customer,
        @Nullable String reference,
        @Nullable String saleId,
        List<Item> items)
        implements InventoryRequest {

    public enum Change {
        CREATED,
        PAID,
        CANCELLED,
        EXPIRED
    }

    public static final Map<Change, EventType<OrderEvent>> TYPES =
            EventType.forEach(Change.values(), TopicNames.ORDER_EVENTS, "order", OrderEvent.class);

    public OrderEvent {
        Rules.requireOrder(orderId, version);
        Rules.require(change != null, "change is required");
        Rules.require(
                wants != null && wants != Holding.REJECTED,
                "wants must be RESERVED, SOLD or RELEASED");
        items = Item.ofOrder(items);
        Rules.require(
                saleId == null || (Skus.isValid(saleId) && items.size() == 1),
                "an order of a sale has one item");
    }

    @Override
    public EventType<OrderEvent> type() {
        return requireNonNull(TYPES.get(change));
    }

    @Override
    public String key() {
        return Long.toString(orderId);
    }

    @Override
    public String occurrence() {
        return Integer.toString(version);
    }
}
