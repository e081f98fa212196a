package dev.cartwheel.orders.order;

import dev.cartwheel.events.Holding;

/** Where an order stands. */
public enum Status {
    PENDING,
    RESERVED,
    REJECTED,
    PAID,
    SHIPPED,
    DELIVERED,
    CANCELLED,
    EXPIRED;

    /** Whether it counts towards its customer's cap on unpaid orders. */
    public boolean isUnpaid() {
        return this == PENDING || this == RESERVED;
    }

    public boolean isFinal() {
        return this == REJECTED || this == DELIVERED || this == CANCELLED || this == EXPIRED;
    }

    /** What an order in this status asks of inventory-service. */
    public Holding wants() {
        return switch (this) {
            case PENDING, RESERVED -> Holding.RESERVED;
            case PAID, SHIPPED, DELIVERED -> Holding.SOLD;
            case REJECTED, CANCELLED, EXPIRED -> Holding.RELEASED;
        };
    }
}
