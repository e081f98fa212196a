package dev.cartwheel.events;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * A flash sale wants stock set aside, or is over.
 *
 * @param version rises with each edit, and on closing
 * @param acceptedOrders on closing, how many orders the sale took. They travel under other keys and
 *     may arrive later, so what is left returns to ordinary stock only once all have been seen.
 */
public record SaleEvent(
        String saleId, int version, Change change, String sku, int quantity, long acceptedOrders)
        implements InventoryRequest {
    public enum Change {
        SCHEDULED,
        CLOSED
    }

    public static final Map<Change, EventType<SaleEvent>> TYPES =
            EventType.forEach(Change.values(), TopicNames.ORDER_EVENTS, "sale", SaleEvent.class);

    public SaleEvent {
        Rules.requireSale(saleId, version);
        Rules.require(change != null, "change is required");
        Rules.require(Skus.isValid(sku), "sku " + Skus.RULE);
        Rules.require(
                quantity > 0 && acceptedOrders >= 0,
                "quantity must be positive, and acceptedOrders not negative");
    }

    @Override
    public EventType<SaleEvent> type() {
        return requireNonNull(TYPES.get(change));
    }

    @Override
    public String key() {
        return saleId;
    }

    @Override
    public String occurrence() {
        return Integer.toString(version);
    }
}
