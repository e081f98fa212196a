package dev.cartwheel.orders.order.checkout;

import static java.util.Objects.requireNonNullElse;

import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowArgument;
import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.money.MoneyInput;
import dev.cartwheel.orders.order.Charges;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.ShipTo;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The body of {@code POST /orders}, not yet checked. Its JSON is what an Idempotency-Key is tied
 * to.
 */
record OrderRequest(
        @Nullable List<@Nullable ItemInput> items,
        @Nullable ShipToInput shipTo,
        @Nullable String reference,
        @Nullable Long payWithinSeconds,
        @Nullable MoneyInput expectedTotal,
        @Nullable List<@Nullable ChargeInput> charges)
        implements ParamFlowArgument {

    private static final int MAX_CHARGES = 20;

    record ItemInput(@Nullable String sku, @Nullable Long quantity) {}

    record ChargeInput(@Nullable String label, @Nullable MoneyInput amount) {}

    /** An order counts once against each of its SKUs. */
    @Override
    public List<String> paramFlowKey() {
        if (items == null) {
            return List.of();
        }
        return items.stream()
                .map(item -> item == null ? null : item.sku())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /**
     * @param trusted whether the caller is a shop's back end or an operator
     */
    Basket check(OrderSettings settings, boolean trusted) {
        if (!trusted && charges != null && !charges.isEmpty()) {
            throw Problem.ofField(
                    403, "forbidden", "charges", "can be added only with a service token");
        }
        var violations = new Violations();
        List<Basket.Wanted> wanted = checkItems(violations, settings);
        ShipTo destination = ShipToInput.check(violations, shipTo);
        String checkedReference = violations.optionalText("reference", reference, 255);
        long window =
                payWithinSeconds == null
                        ? settings.payWindow().toSeconds()
                        : violations.number(
                                "payWithinSeconds",
                                payWithinSeconds,
                                1,
                                (trusted ? settings.maxPayWindow() : settings.payWindow())
                                        .toSeconds());
        Money expected =
                expectedTotal == null
                        ? null
                        : MoneyInput.check(violations, "expectedTotal", expectedTotal, 0);
        Charges checkedCharges = checkCharges(violations);
        violations.refuseIfAny();
        return new Basket(
                wanted,
                checkedCharges,
                destination,
                checkedReference,
                Math.toIntExact(window),
                expected);
    }

    private List<Basket.Wanted> checkItems(Violations violations, OrderSettings settings) {
        if (items == null || items.isEmpty() || items.size() > settings.maxLines()) {
            violations.add("items", "must have 1 to " + settings.maxLines() + " lines");
            return List.of();
        }
        Map<String, Basket.Wanted> bySku = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            ItemInput item = requireNonNullElse(items.get(i), new ItemInput(null, null));
            String field = "items[" + i + "]";
            String sku = violations.text(field + ".sku", item.sku(), 64);
            int quantity =
                    (int)
                            violations.number(
                                    field + ".quantity",
                                    item.quantity(),
                                    1,
                                    settings.maxUnitsPerLine());
            Basket.Wanted earlier = bySku.getOrDefault(sku, new Basket.Wanted(i, sku, 0));
            if (quantity > settings.maxUnitsPerLine() - earlier.quantity()) {
                violations.add(
                        field + ".quantity",
                        "takes this SKU past " + settings.maxUnitsPerLine() + " units in all");
            } else {
                bySku.put(
                        sku,
                        new Basket.Wanted(earlier.position(), sku, earlier.quantity() + quantity));
            }
        }
        return List.copyOf(bySku.values());
    }

    private Charges checkCharges(Violations violations) {
        List<Charges.Charge> checked = new ArrayList<>();
        if (charges != null && charges.size() > MAX_CHARGES) {
            violations.add("charges", "must have at most " + MAX_CHARGES + " entries");
        } else if (charges != null) {
            for (int i = 0; i < charges.size(); i++) {
                ChargeInput charge =
                        requireNonNullElse(charges.get(i), new ChargeInput(null, null));
                String field = "charges[" + i + "]";
                checked.add(
                        new Charges.Charge(
                                violations.text(field + ".label", charge.label(), 100),
                                MoneyInput.check(
                                        violations,
                                        field + ".amount",
                                        charge.amount(),
                                        Long.MIN_VALUE)));
            }
        }
        return new Charges(checked);
    }
}
