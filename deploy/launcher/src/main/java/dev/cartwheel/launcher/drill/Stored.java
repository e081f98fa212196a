package dev.cartwheel.launcher.drill;

import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.drill.History.Adjust;
import dev.cartwheel.launcher.drill.History.Report;
import java.util.List;
import java.util.Set;

/**
 * What MySQL holds of one drill's work.
 *
 * @param deadLetters those set aside since the drill began
 */
record Stored(
        List<Order> orders,
        List<Long> lineIds,
        List<Payment> payments,
        List<Adjust> adjustments,
        List<Movement> movements,
        List<Stock> stock,
        List<Report> reports,
        List<String> deadLetters) {
    /** The statuses of an order that has ended without a sale. */
    static final Set<String> FALLEN_THROUGH = Set.of("REJECTED", "CANCELLED", "EXPIRED");

    record Order(
            String id, String key, String customer, String sale, String status, List<Line> lines) {}

    record Payment(String order, String reference, long amount, String outcome) {}

    /** An entry that an order caused in a SKU's ledger. */
    record Movement(String order, String sku, String kind) {}
}
