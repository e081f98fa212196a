package dev.cartwheel.store;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;

/** Stores a value as JSON text in one column. */
public final class JsonColumn<T> extends BaseTypeHandler<T> {
    private static final ObjectMapper JSON = StoredJson.builder().build();

    private final ObjectReader reader;
    private final ObjectWriter writer;

    public JsonColumn(Class<T> type) {
        this.reader = JSON.readerFor(type);
        this.writer = JSON.writerFor(type);
    }

    public String write(T value) {

        return writer.writeValueAsString(value);
    }

    public T read(String column) {

        return reader.readValue(column);
    }

    @Override
    public void setNonNullParameter(PreparedStatement statement, int index, T value, JdbcType type)
            throws SQLException {
        statement.setString(index, write(value));
    }

    @Override
    public @Nullable T getNullableResult(ResultSet row, String column) throws SQLException {
        return readNullable(row.getString(column));
    }

    @Override
    public @Nullable T getNullableResult(ResultSet row, int column) throws SQLException {
        return readNullable(row.getString(column));
    }

    @Override
    public @Nullable T getNullableResult(CallableStatement call, int column) throws SQLException {
        return readNullable(call.getString(column));
    }

    private @Nullable T readNullable(@Nullable String column) {
        return column == null ? null : read(column);
    }
}
