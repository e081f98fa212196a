package dev.cartwheel.launcher.stack;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Statements on an administrator's connection. */
public final class Sql {
    private Sql() {}

    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** The services' tables of these names, as {@code schema.table}. */
    public static List<String> existing(Connection connection, List<String> names)
            throws SQLException {
        return rows(
                connection,
                """
                SELECT CONCAT(table_schema, '.', table_name) FROM information_schema.tables
                WHERE table_schema IN ('%s') AND table_name IN ('%s')\
                """
                        .formatted(
                                String.join("', '", Service.schemas()), String.join("', '", names)),
                row -> row.getString(1));
    }

    public static <T> List<T> rows(Connection connection, String query, Row<T> reader)
            throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            var all = new ArrayList<T>();
            while (rows.next()) all.add(reader.read(rows));
            return all;
        }
    }

    public static void execute(Connection connection, String sql, Object... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) statement.setObject(i + 1, values[i]);
            statement.execute();
        }
    }
}
