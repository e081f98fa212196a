package dev.cartwheel.events;

import com.fasterxml.jackson.annotation.JsonFormat;

/** inventory-service's answer to one version of an order. */
public sealed interface InventoryReply extends Event {
    EventType<Reserved> RESERVED =
            new EventType<>(TopicNames.INVENTORY_EVENTS, "inventory.reserved", 1, Reserved.class);
    EventType<Rejected> REJECTED =
            new EventType<>(TopicNames.INVENTORY_EVENTS, "inventory.rejected", 1, Rejected.class);

    long orderId();

    int version();

    @Override
    default String key() {
        return Long.toString(orderId());
    }

    /** All the order's items are held for it. */
    record Reserved(@JsonFormat(shape = JsonFormat.Shape.STRING) long orderId, int version)
            implements InventoryReply {
        public Reserved {
            Rules.requireOrder(orderId, version);
        }

        @Override
        public EventType<Reserved> type() {
            return RESERVED;
        }
    }

    /**
     * Nothing is held for the order, and nothing will be.
     *
     * @param sku the first item that was short
     */
    record Rejected(
            @JsonFormat(shape = JsonFormat.Shape.STRING) long orderId, int version, String sku)
            implements InventoryReply {
        public Rejected {
            Rules.requireOrder(orderId, version);
            Rules.require(Skus.isValid(sku), "sku " + Skus.RULE);
        }

        @Override
        public EventType<Rejected> type() {
            return REJECTED;
        }
    }
}
