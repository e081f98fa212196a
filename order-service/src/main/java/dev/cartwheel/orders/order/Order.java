package dev.cartwheel.orders.order;

import java.util.List;

/** An order with its lines and payments. */
public record Order(OrderHead head, List<Line> lines, List<Payment> payments) {}
