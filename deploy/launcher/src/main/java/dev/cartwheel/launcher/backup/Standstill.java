package dev.cartwheel.launcher.backup;

import static java.util.stream.Collectors.joining;

import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Sql;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.MySql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/**
 * A moment in which no event enters or leaves an outbox, no dead letter is parked or replayed, and
 * no subscription changes. Transactions that would do so wait; readers do not. Unlike a lock on the
 * whole server, it does not queue behind a long query.
 */
final class Standstill implements AutoCloseable {
    private static final List<String> TABLES = List.of("outbox", "dead_letter", "webhook");
    private static final String WEBHOOKS = "cartwheel_orders.webhook";

    private final Connection connection;
    private final List<String> tables;
    private long beganNanos;
    private Duration length = Duration.ZERO;

    /** It could not be had or kept this time. */
    static final class Missed extends RuntimeException {
        Missed(SQLException cause) {
            super("could not hold the outboxes still: " + cause.getMessage(), cause);
        }
    }

    Standstill(MySql mysql) throws SQLException {
        this.connection = mysql.admin().unencrypted().connect();
        this.tables = Sql.existing(connection, TABLES);
    }

    /** Those that a service has made its tables in. */
    List<String> schemas() {
        return Service.schemas().stream().filter(s -> tables.contains(s + ".outbox")).toList();
    }

    void begin() {
        if (schemas().isEmpty()) throw new Failure("no service has stored anything yet");
        beganNanos = System.nanoTime();
        // Should this process hang, MySQL ends the session, and with it the shop's wait.
        execute(
                "SET SESSION lock_wait_timeout = 1, innodb_lock_wait_timeout = 1, wait_timeout = 3");
        // InnoDB keeps its own lock on a table only inside a transaction.
        execute("SET autocommit = 0");
        execute("LOCK TABLES " + tables.stream().map(t -> t + " READ").collect(joining(", ")));
    }

    /** Each subscription's, as JSON. */
    List<String> webhookInterests() {
        if (!tables.contains(WEBHOOKS)) return List.of();
        try {
            return Sql.rows(connection, "SELECT interests FROM " + WEBHOOKS, r -> r.getString(1));
        } catch (SQLException e) {
            throw new Missed(e);
        }
    }

    /** That the session still answers proves that the locks were held until now. */
    void end() {
        execute("UNLOCK TABLES");
        length = Duration.ofNanos(System.nanoTime() - beganNanos);
    }

    Duration length() {
        return length;
    }

    @Override
    public void close() throws SQLException {
        // Closing would first roll back, which fails once MySQL has ended the idle session.
        connection.abort(Runnable::run);
    }

    private void execute(String statement) {
        try {
            Sql.execute(connection, statement);
        } catch (SQLException e) {
            throw new Missed(e);
        }
    }
}
