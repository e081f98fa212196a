package dev.cartwheel.orders.sale;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.money.MoneyInput;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.web.SalePage;
import dev.cartwheel.web.Violations;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** The body of {@code PUT /sales/{id}}, not yet checked. */
record TermsRequest(
        @Nullable String sku,
        @Nullable MoneyInput price,
        @Nullable Long quantity,
        @Nullable Long perCustomerLimit,
        @Nullable Instant startsAt,
        @Nullable Instant endsAt,
        @Nullable Long payWithinSeconds,
        @Nullable Long challengeBits) {

    private static final int MAX_QUANTITY = 1_000_000;

    /** About 16 million hashes, which takes a browser many seconds. */
    private static final int MAX_CHALLENGE_BITS = 24;

    Terms check(String id, OrderSettings settings) {
        var violations = new Violations();
        if (!SalePage.isValidId(id)) {
            violations.add("id", SalePage.ID_RULE);
        }
        var terms =
                new Terms(
                        violations.text("sku", sku, 64),
                        MoneyInput.check(violations, "price", price, 0),
                        (int) violations.number("quantity", quantity, 1, MAX_QUANTITY),
                        (int)
                                violations.number(
                                        "perCustomerLimit", perCustomerLimit, 1, MAX_QUANTITY),
                        time(violations, "startsAt", startsAt),
                        time(violations, "endsAt", endsAt),
                        (int)
                                violations.number(
                                        "payWithinSeconds",
                                        requireNonNullElse(
                                                payWithinSeconds, settings.payWindow().toSeconds()),
                                        1,
                                        settings.maxPayWindow().toSeconds()),
                        (int)
                                violations.number(
                                        "challengeBits",
                                        requireNonNullElse(challengeBits, 0L),
                                        0,
                                        MAX_CHALLENGE_BITS));
        if (startsAt != null && endsAt != null && !terms.endsAt().isAfter(terms.startsAt())) {
            violations.add("endsAt", "must be after startsAt");
        }
        violations.number(
                "price.amount",
                terms.price().amount(),
                0,
                Money.MAX_PAYABLE / Math.max(1, terms.perCustomerLimit()));
        violations.refuseIfAny();
        return terms;
    }

    private static Instant time(Violations violations, String field, @Nullable Instant time) {
        if (time == null) {
            violations.add(field, "is required");
            return Instant.EPOCH;
        }
        return time.truncatedTo(ChronoUnit.MILLIS);
    }
}
