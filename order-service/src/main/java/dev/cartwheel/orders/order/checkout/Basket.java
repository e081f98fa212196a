package dev.cartwheel.orders.order.checkout;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.Skus;
import dev.cartwheel.orders.catalog.Sku;
import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.order.Charges;
import dev.cartwheel.orders.order.ShipTo;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Problem.FieldError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A well-formed request for an order, with each SKU once, and the rules that price it. */
record Basket(
        List<Wanted> items,
        Charges charges,
        ShipTo shipTo,
        @Nullable String reference,
        int payWithinSeconds,
        @Nullable Money expectedTotal) {
    /**
     * @param position of the SKU's first line in the request
     */
    record Wanted(int position, String sku, int quantity) {
        String field(String name) {
            return "items[" + position + "]." + name;
        }
    }

    /** Those worth looking up; any other is simply unknown. */
    List<String> skus() {
        return items.stream().map(Wanted::sku).filter(Skus::isValid).toList();
    }

    /**
     * @throws Problem if the basket cannot be sold from this catalogue
     */
    Draft price(Map<String, Sku> catalog) {
        refuseUnknown(catalog);
        Money total = new Money(0, requireNonNull(catalog.get(items.getFirst().sku())).currency());
        List<Draft.Priced> priced = new ArrayList<>(items.size());
        for (Wanted item : items) {
            Money price = requireNonNull(catalog.get(item.sku())).price();
            priced.add(
                    new Draft.Priced(item.position(), item.sku(), item.quantity(), price.amount()));
            total =
                    add(
                            total,
                            price,
                            item.quantity(),
                            () -> item.field("sku"),
                            () -> item.field("quantity"));
        }
        for (int i = 0; i < charges.list().size(); i++) {
            String field = "charges[" + i + "].amount";
            total = add(total, charges.list().get(i).amount(), 1, () -> field, () -> field);
        }
        if (total.amount() < 0) {
            throw Problem.ofField(422, "negative-total", "charges", "take the total below zero");
        }
        if (expectedTotal != null && !expectedTotal.equals(total)) {
            throw Problem.ofField(
                    409,
                    "price-changed",
                    "expectedTotal",
                    "differs from the total, which is now "
                            + total.amount()
                            + " "
                            + total.currency());
        }
        return new Draft(
                priced, charges, total, shipTo, reference, payWithinSeconds, null, List.of());
    }

    private void refuseUnknown(Map<String, Sku> catalog) {
        List<FieldError> unknown = new ArrayList<>();
        for (Wanted item : items) {
            Sku sku = catalog.get(item.sku());
            if (sku == null || !sku.active()) {
                unknown.add(
                        new FieldError(
                                item.field("sku"),
                                sku == null ? "is not in the catalogue" : "is not on sale"));
            }
        }
        if (!unknown.isEmpty()) {
            throw Problem.ofFields(422, "unknown-sku", unknown);
        }
    }

    private static Money add(
            Money total,
            Money price,
            int times,
            Supplier<String> priceField,
            Supplier<String> timesField) {
        if (!price.currency().equals(total.currency())) {
            throw Problem.ofField(
                    422,
                    "mixed-currencies",
                    priceField.get(),
                    "is in " + price.currency() + ", and the order is in " + total.currency());
        }
        try {
            long sum = Math.addExact(total.amount(), Math.multiplyExact(price.amount(), times));
            if (sum <= Money.MAX_PAYABLE) {
                return new Money(sum, total.currency());
            }
        } catch (ArithmeticException _) {
            // Larger still.
        }
        throw Problem.ofField(
                422, "total-too-large", timesField.get(), "makes the total too large");
    }
}
