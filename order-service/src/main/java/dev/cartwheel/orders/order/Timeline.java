package dev.cartwheel.orders.order;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;

/** Each status that an order has had, oldest first. */
public record Timeline(@JsonValue List<Step> steps) {
    public record Step(Status status, Instant at) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Timeline {}
}
