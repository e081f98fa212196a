package dev.cartwheel.store;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.ibatis.executor.ExecutorException;
import org.apache.ibatis.executor.resultset.ResultSetHandler;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Signature;
import org.apache.ibatis.reflection.DefaultReflectorFactory;
import org.apache.ibatis.reflection.MetaObject;
import org.apache.ibatis.reflection.ReflectorFactory;
import org.apache.ibatis.reflection.SystemMetaObject;
import org.apache.ibatis.type.TypeHandler;
import org.apache.ibatis.type.TypeHandlerRegistry;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows into records, each component from the column of its name. MyBatis can too, but it
 * matches every parameter with every column anew for each row, which costs more than the query.
 */
@Intercepts(
        @Signature(
                type = ResultSetHandler.class,
                method = "handleResultSets",
                args = Statement.class))
final class RecordRows implements Interceptor {
    private final ReflectorFactory reflectors = new DefaultReflectorFactory();
    private final Map<Class<?>, Layout> layouts = new ConcurrentHashMap<>();

    private record Field(String name, TypeHandler<?> handler) {}

    private record Layout(Constructor<?> constructor, List<Field> fields) {}

    @Override
    public Object intercept(Invocation call) throws ReflectiveOperationException, SQLException {
        var query =
                (MappedStatement)
                        MetaObject.forObject(
                                        call.getTarget(),
                                        SystemMetaObject.DEFAULT_OBJECT_FACTORY,
                                        SystemMetaObject.DEFAULT_OBJECT_WRAPPER_FACTORY,
                                        reflectors)
                                .getValue("mappedStatement");
        Class<?> type = query.getResultMaps().getFirst().getType();
        TypeHandlerRegistry handlers = query.getConfiguration().getTypeHandlerRegistry();
        if (!type.isRecord() || handlers.hasTypeHandler(type)) {
            return call.proceed();
        }
        try (ResultSet rows = ((Statement) call.getArgs()[0]).getResultSet()) {
            return read(rows, layouts.computeIfAbsent(type, _ -> layoutOf(type, handlers)));
        }
    }

    private static List<Object> read(ResultSet rows, Layout layout)
            throws ReflectiveOperationException, SQLException {
        List<Field> fields = layout.fields();
        int[] columns = new int[fields.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = columnOf(fields.get(i), rows.getMetaData());
        }
        List<Object> records = new ArrayList<>();
        @Nullable Object[] values = new Object[columns.length];
        while (rows.next()) {
            for (int i = 0; i < columns.length; i++) {
                values[i] = fields.get(i).handler().getResult(rows, columns[i]);
            }
            records.add(layout.constructor().newInstance(values));
        }
        return records;
    }

    private static int columnOf(Field field, ResultSetMetaData columns) throws SQLException {
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            if (columns.getColumnLabel(column).replace("_", "").equalsIgnoreCase(field.name())) {
                return column;
            }
        }
        throw new ExecutorException("The query has no column for " + field.name());
    }

    private static Layout layoutOf(Class<?> type, TypeHandlerRegistry handlers) {
        RecordComponent[] parts = type.getRecordComponents();
        try {
            Constructor<?> constructor =
                    type.getDeclaredConstructor(
                            Arrays.stream(parts)
                                    .map(RecordComponent::getType)
                                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return new Layout(
                    constructor,
                    Arrays.stream(parts)
                            .map(part ->
                                    new Field(
                                            part.getName(),
                                            handlers.getTypeHandler(part.getType())))
                            .toList());
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
