package dev.cartwheel.launcher.backup;

import dev.cartwheel.launcher.stack.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How far ids have got. A backup cannot know which ids were issued after it, so a restore moves its
 * marks on by more than the time since then could have used.
 *
 * @param ceilingMs no snowflake id has a later time
 * @param floors by {@code schema.table/name}: no higher number of that counter has been handed out
 */
record IdMarks(long ceilingMs, Map<String, Long> floors) {
    static final IdMarks NONE = new IdMarks(0, Map.of());

    /** How far the old installation's clock may be ahead of this machine's. */
    private static final Duration CLOCK_MARGIN = Duration.ofMinutes(1);

    /**
     * A billion a second, of which a counter holds 139 years. As the leap grows with time, a later
     * restore also clears what was issued after an earlier one.
     */
    private static final long NUMBERS_PER_MS = 1 << 20;

    static IdMarks read(Connection mysql) throws SQLException {
        long ceilingMs = 0;
        for (String table : Sql.existing(mysql, List.of("id_worker"))) {
            String highest = "SELECT MAX(ceiling_ms) FROM " + table;
            ceilingMs = Math.max(ceilingMs, Sql.rows(mysql, highest, r -> r.getLong(1)).getFirst());
        }
        var floors = new HashMap<String, Long>();
        for (String table : Sql.existing(mysql, List.of("id_counter"))) {
            Sql.rows(
                            mysql,
                            "SELECT name, id_floor FROM " + table,
                            row -> Map.entry(table + "/" + row.getString(1), row.getLong(2)))
                    .forEach(floor -> floors.put(floor.getKey(), floor.getValue()));
        }
        return new IdMarks(ceilingMs, floors);
    }

    /** Marks that ids cannot have passed by {@code now}, if these were the marks {@code then}. */
    IdMarks advanced(Instant then, Instant now) {
        long elapsedMs = Duration.between(then, now).toMillis();
        var raised = new HashMap<>(floors);
        raised.replaceAll((_, floor) -> floor + elapsedMs * NUMBERS_PER_MS);
        // A generator whose time was ahead of the clock has stayed ahead by as much.
        return new IdMarks(
                Math.max(ceilingMs + elapsedMs, now.plus(CLOCK_MARGIN).toEpochMilli()), raised);
    }

    /** Lowers nothing, and frees the worker numbers, whose holders are gone. */
    void raise(Connection mysql) throws SQLException {
        for (String table : Sql.existing(mysql, List.of("id_worker"))) {
            Sql.execute(
                    mysql,
                    "UPDATE "
                            + table
                            + " SET ceiling_ms = GREATEST(ceiling_ms, ?), holder = NULL, leased_until = DEFAULT",
                    ceilingMs);
        }
        for (String table : Sql.existing(mysql, List.of("id_counter"))) {
            for (var floor : floors.entrySet()) {
                Sql.execute(
                        mysql,
                        "UPDATE "
                                + table
                                + " SET id_floor = GREATEST(id_floor, ?) WHERE CONCAT(?, '/', name) = ?",
                        floor.getValue(),
                        table,
                        floor.getKey());
            }
        }
    }
}
