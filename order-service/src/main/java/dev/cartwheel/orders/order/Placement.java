package dev.cartwheel.orders.order;

import dev.cartwheel.web.TraceContext;

/** An order to be stored, and the trace that its event continues. */
public record Placement(Order order, TraceContext trace) {}
