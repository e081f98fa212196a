package dev.cartwheel.orders.sale;

import dev.cartwheel.orders.money.Money;
import java.time.Instant;

/** What an operator decides about a sale. */
record Terms(
        String sku,
        Money price,
        int quantity,
        int perCustomerLimit,
        Instant startsAt,
        Instant endsAt,
        int payWithinSeconds,
        int challengeBits) {}
