package dev.cartwheel.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class MySqlTest {
    private final MySql mysql = TestServers.mysql();

    @Test
    void aCommitSurvivesKillNineAndTheReuseOfItsPid() throws Exception {
        Schema schema = mysql.createSchema("durable");
        execute(schema, "CREATE TABLE t (word VARCHAR(9))", "INSERT INTO t VALUES ('水壶🫖')");

        mysql.kill();
        Files.writeString(mysql.directory().resolve("data/mysql.sock.lock"), "1\n");
        mysql.start();

        assertThat(value(schema, "SELECT word FROM t")).isEqualTo("水壶🫖");
        assertThat(value(schema, "SELECT @@innodb_flush_log_at_trx_commit")).isEqualTo("1");
    }

    @Test
    void anOwnerCannotReachAnotherSchema() throws SQLException {
        Schema mine = mysql.createSchema("shop_a");
        execute(mysql.createSchema("shopxa"), "CREATE TABLE t (n INT)");

        assertThatThrownBy(() -> value(mine, "SELECT n FROM shopxa.t"))
                .hasMessageContaining("denied");
    }

    @Test
    void thePasswordlessRootAccountIsGone() throws SQLException {
        assertThat(value(mysql.admin(), "SELECT COUNT(*) FROM mysql.user WHERE user = 'root'"))
                .isEqualTo("0");
    }

    @Test
    void aNameThatIsNotAnIdentifierIsRefused() {
        assertThatThrownBy(() -> mysql.createSchema("a`b"))
                .isInstanceOf(IllegalArgumentException.class);
    }

    static void execute(Schema schema, String... statements) throws SQLException {
        try (Connection connection = schema.connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) statement.execute(sql);
        }
    }

    static String value(Schema schema, String query) throws SQLException {
        try (Connection connection = schema.connect();
                ResultSet rows = connection.createStatement().executeQuery(query)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
