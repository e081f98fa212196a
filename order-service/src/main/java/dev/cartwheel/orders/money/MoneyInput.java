package dev.cartwheel.orders.money;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.web.Violations;
import java.util.Currency;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Money as a request gave it, not yet checked. */
public record MoneyInput(@Nullable Long amount, @Nullable String currency) {
    private static final Set<String> CURRENCIES =
            Currency.getAvailableCurrencies().stream()
                    .map(Currency::getCurrencyCode)
                    .collect(Collectors.toUnmodifiableSet());

    public static boolean isCurrency(String code) {
        return CURRENCIES.contains(code);
    }

    public static Money check(
            Violations violations, String field, @Nullable MoneyInput input, long min) {
        if (input == null) {
            violations.add(field, "is required");
            return new Money(0, "");
        }
        long amount = violations.number(field + ".amount", input.amount, min, Long.MAX_VALUE);
        String currency = requireNonNullElse(input.currency, "");
        if (!isCurrency(currency)) {
            violations.add(
                    field + ".currency", "must be an ISO 4217 code in capitals, such as CNY");
        }
        return new Money(amount, currency);
    }
}
