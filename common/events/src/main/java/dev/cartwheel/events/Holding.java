package dev.cartwheel.events;

/** What inventory-service does with an order's items. */
public enum Holding {
    RESERVED,
    SOLD,
    RELEASED,
    /** They were short, and nothing is held. An order never asks for this. */
    REJECTED
}
