package dev.cartwheel.launcher.audit;

import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Waits for the work that was in flight when it began, then runs every {@link Check} on one
 * snapshot of all schemas. It changes nothing, and may run while the shop is busy.
 */
public final class Audit {
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final int MAX_ROWS_NAMED = 10_000;
    private static final Duration POLL = Duration.ofMillis(100);

    private static final List<String> IN_FLIGHT =
            List.of(
                    "cartwheel_orders.orders WHERE NOT confirmed AND updated_at <= @began",
                    "cartwheel_orders.orders WHERE confirmed AND due_at < @began_at",
                    "cartwheel_orders.sale WHERE NOT confirmed OR due_at < @began_at",
                    "cartwheel_orders.outbox WHERE id <= @last_event AND due_at_ms <= @began_ms");

    /** One offending row. */
    public record Finding(String guarantee, String statement, String row) {}

    public record Report(int checks, String scope, List<Finding> findings) {
        public boolean passed() {
            return findings.isEmpty();
        }

        @Override
        public String toString() {
            return describe(findings)
                    + "Audit %s: %d checks on %s"
                            .formatted(passed() ? "passed" : "FAILED", checks, scope);
        }
    }

    private Audit() {}

    /** Each broken statement on a line, with its offending rows below. */
    public static String describe(List<Finding> findings) {
        var text = new StringBuilder();
        String statement = "";
        for (Finding finding : findings) {
            if (!finding.statement().equals(statement)) {
                statement = finding.statement();
                text.append(finding.guarantee()).append(" broken: ").append(statement).append('\n');
            }
            text.append("  ").append(finding.row()).append('\n');
        }
        return text.toString();
    }

    public static Report run(Stack stack, Consumer<String> progress) {
        return run(stack, PATIENCE, progress);
    }

    /**
     * @param patience how long work in flight may make no progress before it counts as stuck
     */
    public static Report run(Stack stack, Duration patience, Consumer<String> progress) {
        if (!stack.mysql().isRunning()) {
            throw new Failure("MySQL is not running. Start it with: ./cartwheel up");
        }
        try (Connection connection = stack.mysql().admin().connect();
                Statement sql = connection.createStatement()) {
            // By the orders' own clock, which need not be this machine's.
            sql.execute("SET @began = (SELECT MAX(updated_at) FROM cartwheel_orders.orders)");
            sql.execute("SET @began_at = UTC_TIMESTAMP(3), group_concat_max_len = 16777216");
            sql.execute(
                    "SET @began_ms = UNIX_TIMESTAMP(NOW(3)) * 1000, @last_event = (SELECT MAX(id) FROM cartwheel_orders.outbox)");
            sql.execute(
                    "SET @unanswered_sales = (SELECT GROUP_CONCAT(id, '/', version) FROM cartwheel_orders.sale WHERE NOT confirmed)");
            awaitWorkInFlight(sql, patience, progress);
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            sql.execute("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
            List<Check> checks = Check.all();
            List<Finding> findings = new ArrayList<>();
            for (Check check : checks) {
                findings.addAll(offenders(sql, check));
            }
            findings.addAll(SaleCounters.offenders(stack, sql));
            String scope =
                    "%,d orders, %,d payments and %,d SKUs"
                            .formatted(
                                    count(sql, "cartwheel_orders.orders"),
                                    count(sql, "cartwheel_orders.payment"),
                                    count(sql, "cartwheel_inventory.stock"));
            return new Report(checks.size() + 1, scope, findings);
        } catch (SQLException e) {
            throw new Failure("The audit could not read MySQL: " + e.getMessage(), e);
        }
    }

    private static void awaitWorkInFlight(
            Statement sql, Duration patience, Consumer<String> progress) throws SQLException {
        long fewest = Long.MAX_VALUE;
        long progressedAt = System.nanoTime();
        long reportedAt = progressedAt;
        while (true) {
            long asked = System.nanoTime();
            long inFlight = 0;
            for (String rows : IN_FLIGHT) inFlight += count(sql, rows);
            long now = System.nanoTime();
            if (inFlight < fewest) {
                fewest = inFlight;
                progressedAt = now;
            }
            if (inFlight == 0 || now - progressedAt >= patience.toNanos()) {
                return;
            }
            if (now - reportedAt > Duration.ofSeconds(2).toNanos()) {
                progress.accept(
                        "Waiting for %,d orders, sales and events in flight".formatted(inFlight));
                reportedAt = now;
            }
            LockSupport.parkNanos(Math.max(POLL.toNanos(), 3 * (now - asked)));
        }
    }

    private static List<Finding> offenders(Statement sql, Check check) throws SQLException {
        List<Finding> findings = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery(check.sql() + " LIMIT " + (MAX_ROWS_NAMED + 1))) {
            ResultSetMetaData columns = rows.getMetaData();
            while (rows.next()) {
                var row = new StringJoiner(" ");
                for (int i = 1; i <= columns.getColumnCount(); i++) {
                    // A customer's text must not become a terminal's control codes.
                    row.add(
                            columns.getColumnLabel(i)
                                    + "="
                                    + String.valueOf(rows.getString(i)).replaceAll("\\p{Cc}", "?"));
                }
                findings.add(
                        new Finding(
                                check.guarantee(),
                                check.statement(),
                                findings.size() == MAX_ROWS_NAMED ? "and more" : row.toString()));
            }
        }
        return findings;
    }

    private static long count(Statement sql, String rows) throws SQLException {
        try (ResultSet count = sql.executeQuery("SELECT COUNT(*) FROM " + rows)) {
            count.next();
            return count.getLong(1);
        }
    }
}
