package dev.cartwheel.orders.order;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.cartwheel.orders.money.Money;
import java.util.List;

/** Freight, discounts and the like, which a shop's back end adds to an order. */
public record Charges(@JsonValue List<Charge> list) {
    /**
     * @param amount negative for a discount
     */
    public record Charge(String label, Money amount) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Charges {}
}
