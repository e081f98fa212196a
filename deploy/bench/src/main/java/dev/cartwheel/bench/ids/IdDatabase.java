package dev.cartwheel.bench.ids;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.mysql.cj.jdbc.MysqlDataSource;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.id.Snowflake;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.MySql;
import dev.cartwheel.servers.Passwords;
import dev.cartwheel.servers.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.sql.DataSource;

/** A MySQL with id-generator's tables. */
final class IdDatabase {
    private IdDatabase() {}

    static DataSource start(Workbench workbench) {
        var server =
                (MySql)
                        workbench.launch(
                                "mysql",
                                site -> new MySql(site, Loopback.freePort(), Passwords.generate()));
        Schema schema = server.createSchema("ids");
        var database = new MysqlDataSource();
        database.setUrl(schema.jdbcUrl());
        database.setUser(schema.user());
        database.setPassword(schema.password());
        for (String table : List.of("V1_1__id_worker.sql", "V1_1_1__id_counter.sql")) {
            try (Connection connection = schema.connect();
                    Statement statement = connection.createStatement();
                    InputStream definition =
                            requireNonNull(Snowflake.class.getResourceAsStream(table))) {
                statement.execute(new String(definition.readAllBytes(), UTF_8));
            } catch (SQLException | IOException e) {
                throw new Failure("Cannot run " + table + ": " + e.getMessage(), e);
            }
        }
        return database;
    }
}
