package dev.cartwheel.orders.payment;

import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.money.MoneyInput;
import dev.cartwheel.web.Violations;
import org.jspecify.annotations.Nullable;

/**
 * @param orderId only in a notification
 */
record PaymentRequest(
        @Nullable String orderId, @Nullable String reference, @Nullable MoneyInput amount) {

    record Checked(String orderRef, String reference, Money money) {}

    Checked check(@Nullable String orderRef) {
        var violations = new Violations();
        var checked =
                new Checked(
                        identifier(violations, "orderId", orderRef),
                        identifier(violations, "reference", reference),
                        MoneyInput.check(violations, "amount", amount, 0));
        violations.number("amount.amount", checked.money().amount(), 0, Money.MAX_PAYABLE);
        violations.refuseIfAny();
        return checked;
    }

    /** Stripped, because MySQL's unique keys ignore trailing spaces. */
    private static String identifier(Violations violations, String field, @Nullable String text) {
        return violations.text(field, text, 255).strip();
    }
}
