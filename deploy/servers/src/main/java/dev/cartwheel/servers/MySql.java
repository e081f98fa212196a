package dev.cartwheel.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** A MySQL or MariaDB server that flushes its log at every commit. */
public final class MySql extends Daemon {
    private static final String ADMIN = "cartwheel";
    private static final Installer.Software SOFTWARE =
            new Installer.Software(
                    List.of("mysqld", "mariadbd"), "mysql-server=8.4", "mariadb-server");

    // "loose-" marks what only one of MySQL and MariaDB knows. Paths are relative to the data
    // directory: a socket's full path could pass the limit of about 100 bytes.
    private static final String SETTINGS =
            """
            [mysqld]
            bind-address = 127.0.0.1
            port = %d
            socket = mysql.sock
            pid-file = mysql.pid
            loose-mysqlx = OFF
            skip-name-resolve
            local-infile = OFF
            max-connections = 500
            character-set-server = utf8mb4
            collation-server = utf8mb4_bin
            default-time-zone = +00:00
            innodb-flush-log-at-trx-commit = 1
            skip-log-bin
            performance-schema = OFF
            innodb-buffer-pool-size = 512M
            loose-innodb-redo-log-capacity = 256M
            # Dedicated log threads and spinning only pay where cores are to spare.
            loose-innodb-log-writer-threads = OFF
            loose-innodb-log-spin-cpu-pct-hwm = 0
            """;

    private final String adminPassword;

    public MySql(Site site, int port, String adminPassword) {
        super("mysql", site, List.of(port));
        this.adminPassword = adminPassword;
    }

    /** The administrator's account, which may use every schema; none is selected. */
    public Schema admin() {
        return new Schema(url(""), ADMIN, adminPassword);
    }

    /** An empty schema with a user of the same name. An older schema of that name is dropped. */
    public Schema createSchema(String name) {
        Schema schema = schema(name, adminPassword);
        execute("DROP DATABASE IF EXISTS `" + name + "`");
        ensure(schema);
        return schema;
    }

    /** How the owner of a schema reaches it, whether or not it exists yet. */
    public Schema schema(String name, String password) {
        if (!name.matches("\\w{1,32}") || name.equals(ADMIN) || !password.matches("\\w+")) {
            throw new IllegalArgumentException(
                    "A schema needs a password and a name of up to 32 characters other than '%s', both of letters, digits and underscores: %s"
                            .formatted(ADMIN, name));
        }
        return new Schema(url(name), name, password);
    }

    /** Creates what is missing of a {@link #schema} and its owner, who may use no other. */
    public void ensure(Schema schema) {
        String account = account(schema.user());
        execute(
                "CREATE DATABASE IF NOT EXISTS `" + schema.user() + "`",
                "CREATE USER IF NOT EXISTS " + account,
                "ALTER USER " + account + " IDENTIFIED BY '" + schema.password() + "'",
                "GRANT ALL ON `" + schema.user().replace("_", "\\_") + "`.* TO " + account);
    }

    private void execute(String... statements) {
        try (Connection connection = admin().unencrypted().connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) statement.execute(sql);
        } catch (SQLException e) {
            throw new Failure("mysql refuses: %s%n  Log: %s".formatted(e.getMessage(), log()), e);
        }
    }

    @Override
    protected Command prepare() throws IOException {
        Command mysqld = Installer.from(System.getenv()).commandFor(SOFTWARE, directory());
        Path data = directory().resolve("data");
        if (Files.notExists(data)) initialise(mysqld, data);
        // A killed server leaves its pid here, and MySQL will not start once another process has
        // it.
        Files.deleteIfExists(data.resolve("mysql.sock.lock"));
        Path settings = Disk.write(directory().resolve("my.cnf"), SETTINGS.formatted(port()));
        Path accounts =
                Disk.write(
                        directory().resolve("accounts.sql"),
                        """
                        CREATE USER IF NOT EXISTS %1$s;
                        ALTER USER %1$s IDENTIFIED BY '%2$s';
                        GRANT ALL ON *.* TO %1$s WITH GRANT OPTION;
                        DROP USER IF EXISTS 'root'@'localhost';
                        """
                                .formatted(account(ADMIN), adminPassword));
        return mysqld.with("--defaults-file=" + settings, "--basedir=" + base(mysqld))
                .with("--datadir=" + data, "--init-file=" + accounts)
                // The only place where SQL can read and write files.
                .with("--secure-file-priv=" + Files.createDirectories(directory().resolve("files")))
                .with(asThisUser());
    }

    /** Works aside and renames, so that an interrupted first start leaves no half-made data. */
    private void initialise(Command mysqld, Path data) throws IOException {
        Path draft = directory().resolve("data.new");
        Disk.delete(draft);
        Path base = base(mysqld);
        Command initialise;
        if (mysqld.with("--version").run(directory()).contains("MariaDB")) {
            Path script =
                    Stream.of("bin/mariadb-install-db", "scripts/mariadb-install-db")
                            .map(base::resolve)
                            .filter(Files::isExecutable)
                            .findFirst()
                            .orElseThrow(() -> new Failure("no mariadb-install-db in " + base));
            // The script splits its paths at spaces, so it gets relative ones that have none.
            Path link = directory().resolve("base");
            Disk.delete(link);
            Files.createSymbolicLink(link, base);
            initialise =
                    Command.of(script.toString(), "--no-defaults", "--basedir=./base")
                            .with("--datadir=./data.new", "--skip-test-db", "--skip-name-resolve")
                            .in(mysqld.environment());
        } else {
            initialise =
                    mysqld.with("--no-defaults", "--initialize-insecure", "--datadir=" + draft)
                            .with("--performance-schema=OFF", "--skip-log-bin");
        }
        initialise.with(asThisUser()).run(directory());
        Files.move(draft, data);
    }

    private static Path base(Command mysqld) throws IOException {
        return Path.of(mysqld.arguments().getFirst()).toRealPath().resolve("../..").normalize();
    }

    /** The server refuses to run as root unless told to. */
    private static String[] asThisUser() {
        boolean root = System.getProperty("user.name").equals("root");
        return root ? new String[] {"--user=root"} : new String[0];
    }

    @Override
    protected boolean answers() {
        // The greeting: a packet header, then protocol version 10.
        return Loopback.ask(port(), "", 5).endsWith("\0\n");
    }

    private String url(String schema) {
        return "jdbc:mysql://" + address() + "/" + schema;
    }

    private static String account(String user) {
        return "'" + user + "'@'" + Loopback.HOST + "'";
    }
}
