package dev.cartwheel.id;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mysql.cj.jdbc.MysqlDataSource;
import dev.cartwheel.servers.Schema;
import dev.cartwheel.servers.TestServers;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import javax.sql.DataSource;

/** This module's tables in a schema that its tests share. */
final class Tables {
    static final Schema SCHEMA = TestServers.mysql().createSchema("ids");
    static final DataSource DATABASE = connect(SCHEMA);

    static {
        for (String file : List.of("V1_1__id_worker.sql", "V1_1_1__id_counter.sql")) {
            try (InputStream ddl = Snowflake.class.getResourceAsStream(file)) {
                sql(new String(ddl.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private Tables() {}

    static DataSource connect(Schema schema) {
        var database = new MysqlDataSource();
        database.setUrl(schema.jdbcUrl());
        database.setUser(schema.user());
        database.setPassword(schema.password());
        return database;
    }

    static void sql(String text, Object... values) {
        new Sql(DATABASE, "prepare the test").update(text, values);
    }
}
