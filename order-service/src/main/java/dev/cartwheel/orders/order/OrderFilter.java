package dev.cartwheel.orders.order;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which orders a list shows. With {@code updatedSince} it runs from the oldest change, otherwise
 * from the newest order.
 */
record OrderFilter(
        @Nullable String customer,
        @Nullable Status status,
        @Nullable String reference,
        @Nullable String sale,
        @Nullable Instant updatedSince) {
    /** An indexed column, and the value that the filter wants of it. */
    private record Match(String index, String column, @Nullable Object value) {}

    /** Says whether few orders have a value in a column. */
    interface Rarity {
        boolean isRare(String index, String column, Object value);
    }

    /**
     * The index to read. Left to choose, MySQL walks the primary key for a rare value. The orders
     * with a rare value are few enough to sort; common values turn up soon in the list's own order.
     */
    String index(Rarity rarity) {
        List<Match> matches =
                Stream.of(
                                new Match("by_reference", "reference", reference),
                                new Match("by_customer", "customer", customer),
                                new Match("by_sale", "sale_id", sale),
                                new Match("by_status", "status", status))
                        .filter(match -> match.value() != null)
                        .toList();
        if (updatedSince == null && matches.size() <= 1) {
            return matches.isEmpty() ? "PRIMARY" : matches.getFirst().index();
        }
        return matches.stream()
                .filter(match ->
                        rarity.isRare(match.index(), match.column(), requireNonNull(match.value())))
                .map(Match::index)
                .findFirst()
                .orElseGet(() ->
                        updatedSince == null ? matches.getFirst().index() : inOrderOfChange());
    }

    private String inOrderOfChange() {
        return status == null ? "by_update" : "by_status_update";
    }
}
