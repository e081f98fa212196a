package dev.cartwheel.store;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.jspecify.annotations.Nullable;

/**
 * Stores an instant as a {@code DATETIME} in UTC. MyBatis would pass a {@code Timestamp}, for each
 * of which the driver builds a new date format, twice in a batch.
 */
final class InstantColumn extends BaseTypeHandler<Instant> {
    private static final DateTimeFormatter LITERAL =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    @Override
    public void setNonNullParameter(
            PreparedStatement statement, int index, Instant value, JdbcType type)
            throws SQLException {
        statement.setString(index, LITERAL.format(LocalDateTime.ofInstant(value, ZoneOffset.UTC)));
    }

    @Override
    public @Nullable Instant getNullableResult(ResultSet row, String column) throws SQLException {
        return instantOf(row.getObject(column, LocalDateTime.class));
    }

    @Override
    public @Nullable Instant getNullableResult(ResultSet row, int column) throws SQLException {
        return instantOf(row.getObject(column, LocalDateTime.class));
    }

    @Override
    public @Nullable Instant getNullableResult(CallableStatement call, int column)
            throws SQLException {
        return instantOf(call.getObject(column, LocalDateTime.class));
    }

    private static @Nullable Instant instantOf(@Nullable LocalDateTime utc) {
        return utc == null ? null : utc.toInstant(ZoneOffset.UTC);
    }
}
