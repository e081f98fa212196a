package dev.cartwheel.id;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/** Runs single statements, each committed before it returns. */
final class Sql {
    private final DataSource database;
    private final String purpose;

    interface Step<I, O> {
        O apply(I input) throws SQLException;
    }

    /**
     * @param purpose completes "Cannot ..." in the message of a failure
     */
    Sql(DataSource database, String purpose) {
        this.database = database;
        this.purpose = purpose;
    }

    int update(String sql, Object... values) {
        return run(PreparedStatement::executeUpdate, sql, values);
    }

    <T> Optional<T> first(Step<ResultSet, T> reader, String sql, Object... values) {
        return run(
                statement -> {
                    try (ResultSet row = statement.executeQuery()) {
                        return row.next() ? Optional.of(reader.apply(row)) : Optional.empty();
                    }
                },
                sql,
                values);
    }

    private <T> T run(Step<PreparedStatement, T> step, String sql, Object... values) {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            if (!connection.getAutoCommit()) {
                throw new IllegalStateException("Ids need connections that auto-commit");
            }
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return step.apply(statement);
        } catch (SQLException e) {
            throw new IdsUnavailableException("Cannot " + purpose + ": " + e.getMessage(), e);
        }
    }
}
