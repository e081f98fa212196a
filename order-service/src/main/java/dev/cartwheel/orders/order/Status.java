package dev.cartwheel.orders.order;

/** Where an order stands. */
public enum Status {
    PENDING,
    RESERVED,
    REJECTED,
    PAID,
    SHIPPED,
    DELIVERED,
    CANCELLED,
    EXPIRED
}
