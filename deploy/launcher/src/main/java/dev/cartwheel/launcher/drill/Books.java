package dev.cartwheel.launcher.drill;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.drill.History.Adjust;
import dev.cartwheel.launcher.drill.History.Report;
import dev.cartwheel.launcher.stack.Sql;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one drill's rows straight from MySQL, past the services that are under test. */
final class Books {
    private final Schema admin;
    private final String ours;
    private final String terminals;
    private final Set<String> earlierDeadLetters;

    /**
     * @param prefix of the drill's customers and SKUs
     */
    Books(Schema admin, String prefix, List<String> terminals) {
        this.admin = admin;
        this.ours = " LIKE '" + prefix + "%'";
        this.terminals = terminals.stream().collect(joining("', '", " IN ('", "')"));
        this.earlierDeadLetters = Set.copyOf(deadLetters());
    }

    Stored read() {
        return new Stored(
                orders(),
                rows(
                        "SELECT id FROM cartwheel_orders.order_line WHERE sku" + ours,
                        row -> row.getLong(1)),
                rows(
                        "SELECT order_ref, reference, amount, outcome FROM cartwheel_orders.payment WHERE reference"
                                + ours,
                        row ->
                                new Stored.Payment(
                                        row.getString(1),
                                        row.getString(2),
                                        row.getLong(3),
                                        row.getString(4))),
                rows(
                        "SELECT reason, sku, available FROM cartwheel_inventory.ledger WHERE kind = 'ADJUSTED' AND sku"
                                + ours,
                        row -> new Adjust(row.getString(1), row.getString(2), row.getLong(3))),
                rows(
                        "SELECT order_id, sku, kind FROM cartwheel_inventory.ledger WHERE order_id IS NOT NULL AND sku"
                                + ours,
                        row ->
                                new Stored.Movement(
                                        row.getString(1), row.getString(2), row.getString(3))),
                rows(
                        "SELECT sku, available, earmarked, reserved, sold FROM cartwheel_inventory.stock WHERE sku"
                                + ours,
                        row ->
                                new Stock(
                                        row.getString(1),
                                        row.getLong(2),
                                        row.getLong(3),
                                        row.getLong(4),
                                        row.getLong(5))),
                reports(),
                deadLetters().stream().filter(it -> !earlierDeadLetters.contains(it)).toList());
    }

    List<Report> reports() {
        return rows(
                "SELECT terminal, device_time FROM cartwheel_fleet.track_point WHERE terminal"
                        + terminals,
                row ->
                        new Report(
                                row.getString(1),
                                row.getObject(2, LocalDateTime.class).toInstant(ZoneOffset.UTC)));
    }

    private List<Stored.Order> orders() {
        Map<String, List<Line>> lines =
                rows(
                                "SELECT order_id, sku, quantity FROM cartwheel_orders.order_line WHERE sku"
                                        + ours
                                        + " ORDER BY order_id, position",
                                row ->
                                        Map.entry(
                                                row.getString(1),
                                                new Line(row.getString(2), row.getInt(3))))
                        .stream()
                        .collect(
                                groupingBy(
                                        Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
        return rows(
                "SELECT id, reference, customer, COALESCE(sale_id, ''), status FROM cartwheel_orders.orders WHERE customer"
                        + ours,
                row ->
                        new Stored.Order(
                                row.getString(1),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                lines.getOrDefault(row.getString(1), List.of())));
    }

    private List<String> deadLetters() {
        return rows(
                Stream.of("orders", "inventory", "fleet")
                        .map(schema ->
                                "SELECT id, topic, error FROM cartwheel_" + schema + ".dead_letter")
                        .collect(joining(" UNION ALL ")),
                row -> row.getString(1) + " from " + row.getString(2) + ": " + row.getString(3));
    }

    private <T> List<T> rows(String query, Sql.Row<T> reader) {
        try (Connection connection = admin.connect()) {
            return Sql.rows(connection, query, reader);
        } catch (SQLException e) {
            throw new Failure("The drill could not read MySQL: " + e.getMessage(), e);
        }
    }
}
