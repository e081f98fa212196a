package dev.cartwheel.launcher.drill;

import static dev.cartwheel.launcher.drill.Findings.sharing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;
import static java.util.stream.Collectors.summingLong;

import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.drill.History.Adjust;
import dev.cartwheel.launcher.drill.History.Offer;
import dev.cartwheel.launcher.drill.Stored.Order;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The {@link Checker}'s rules for units of stock: G3, G4 and G5. */
record StockChecker(History history, Stored stored, Findings findings) {
    void check() {
        stockAddsUp();
        salesKeepTheirTerms();
        eventsActOnce();
    }

    private void stockAddsUp() {
        Map<String, Long> adjusted =
                history.accepted(Adjust.class).stream()
                        .collect(groupingBy(Adjust::sku, summingLong(Adjust::delta)));
        findings.add(
                "G3",
                "a SKU's levels add up to the accepted adjustments, none negative",
                stored.stock().stream()
                        .filter(it -> !addsUpTo(it, adjusted.getOrDefault(it.sku(), 0L))));
    }

    private void salesKeepTheirTerms() {
        Map<String, List<Order>> wins =
                stored.orders().stream()
                        .filter(order -> !Stored.FALLEN_THROUGH.contains(order.status()))
                        .collect(groupingBy(Order::sale));
        for (Offer offer : history.accepted(Offer.class)) {
            Map<String, Integer> units =
                    wins.getOrDefault(offer.sale(), List.of()).stream()
                            .collect(groupingBy(Order::customer, summingInt(StockChecker::units)));
            findings.add(
                    "G4",
                    "a sale keeps to its quantity",
                    Stream.of(units.values().stream().mapToInt(Integer::intValue).sum())
                            .filter(sold -> sold > offer.quantity())
                            .map(sold -> offer + " sold " + sold));
            findings.add(
                    "G4",
                    "a customer keeps to the limit",
                    units.entrySet().stream()
                            .filter(it -> it.getValue() > offer.limit())
                            .map(it -> offer + " " + it));
        }
        findings.add(
                "G4",
                "a winner is never rejected",
                stored.orders().stream()
                        .filter(it -> !it.sale().isEmpty() && it.status().equals("REJECTED")));
        findings.add(
                "G4",
                "ended sales leave no unit earmarked",
                stored.stock().stream().filter(it -> it.earmarked() != 0));
    }

    private void eventsActOnce() {
        findings.add(
                "G5",
                "an order moves a SKU's units each way once",
                sharing(stored.movements().stream(), it -> it));
        findings.add("G5", "an outage dead-letters nothing", stored.deadLetters().stream());
    }

    private static boolean addsUpTo(Stock stock, long adjusted) {
        var levels =
                LongStream.of(stock.available(), stock.earmarked(), stock.reserved(), stock.sold())
                        .summaryStatistics();
        return levels.getMin() >= 0 && levels.getSum() == adjusted;
    }

    private static int units(Order order) {
        return order.lines().stream().mapToInt(Line::quantity).sum();
    }
}
