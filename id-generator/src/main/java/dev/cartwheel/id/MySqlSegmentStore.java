package dev.cartwheel.id;

import java.security.SecureRandom;
import java.sql.ResultSet;
import javax.sql.DataSource;

/**
 * A counter in the table {@code id_counter}, whose definition is this jar's {@code
 * dev/cartwheel/id/V1_1_1__id_counter.sql}. Connections must auto-commit.
 */
public final class MySqlSegmentStore implements SegmentStore {
    /** Leaves room for callers to count past the end of a segment without overflowing. */
    private static final long LIMIT = 1L << 62;

    /** A wild counter in Redis must not use up the numbers. */
    private static final long LONGEST_JUMP = 1L << 36;

    private final Sql sql;
    private final String name;

    /** Creates the counter unless it exists. */
    public MySqlSegmentStore(DataSource database, String name) {
        if (!name.matches("[a-z0-9-]{1,64}")) {
            throw new IllegalArgumentException(
                    "A counter's name must be 1 to 64 of a-z, 0-9 and -, not '" + name + "'");
        }
        this.sql = new Sql(database, "use the counter " + name);
        this.name = name;
        byte[] key = new byte[Shuffle.KEY_BYTES];
        new SecureRandom().nextBytes(key);
        sql.update(
                "INSERT INTO id_counter (name, shuffle_key) VALUES (?, ?) ON DUPLICATE KEY UPDATE name = name",
                name,
                key);
    }

    @Override
    public Segment take(int size) {
        while (true) {
            long floor = read("id_floor", row -> row.getLong(1));
            if (floor > LIMIT - size) {
                throw new IdsUnavailableException("The counter " + name + " is used up");
            }
            var segment = new Segment(floor + 1, floor + size);
            if (claim(segment)) {
                return segment;
            }
        }
    }

    @Override
    public byte[] shuffleKey() {
        return read("shuffle_key", row -> row.getBytes(1));
    }

    String name() {
        return name;
    }

    /** Raises the floor over the segment, unless any of it may have been handed out already. */
    boolean claim(Segment segment) {
        if (segment.last() < segment.first()) {
            throw new IllegalArgumentException("A segment must hold at least one number");
        }
        return segment.first() > 0
                && segment.last() <= LIMIT
                && sql.update(
                                "UPDATE id_counter SET id_floor = ? WHERE name = ? AND id_floor BETWEEN ? AND ?",
                                segment.last(),
                                name,
                                segment.first() - LONGEST_JUMP,
                                segment.first() - 1)
                        == 1;
    }

    private <T> T read(String column, Sql.Step<ResultSet, T> reader) {
        return sql.first(reader, "SELECT " + column + " FROM id_counter WHERE name = ?", name)
                .orElseThrow(
                        () -> new IdsUnavailableException("The counter " + name + " was deleted"));
    }
}
