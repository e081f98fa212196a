package dev.cartwheel.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The dump and client programs of MySQL or MariaDB. Either maker's serve either server. */
public record MySqlPrograms(Command dumper, Command client) {
    private static final String CONDA_SPEC = "mysql-client=8.4";
    private static final Installer.Software DUMPER =
            new Installer.Software(
                    List.of("mysqldump", "mariadb-dump"), CONDA_SPEC, "mariadb-client");
    private static final Installer.Software CLIENT =
            new Installer.Software(List.of("mysql", "mariadb"), CONDA_SPEC, "mariadb-client-core");

    // "loose-" marks what only one maker's programs know.
    private static final String SETTINGS =
            """
            [client]
            protocol = TCP
            host = %s
            port = %d
            user = %s
            password = %s
            default-character-set = utf8mb4
            max-allowed-packet = 1G
            loose-skip-ssl
            loose-ssl-mode = DISABLED
            loose-get-server-public-key
            [mysqldump]
            single-transaction
            hex-blob
            no-tablespaces
            loose-column-statistics = 0
            loose-set-gtid-purged = OFF
            [mysql]
            binary-mode
            """;

    /** Finds or installs them, as servers are. */
    public static MySqlPrograms find() throws IOException {
        Installer installer = Installer.from(System.getenv());
        return new MySqlPrograms(installer.command(DUMPER), installer.command(CLIENT));
    }

    /**
     * Writes one snapshot of the schemas as SQL.
     *
     * @param snapshotTaken runs as soon as later commits can no longer be part of it
     */
    public void dump(MySql server, List<String> schemas, OutputStream sql, Runnable snapshotTaken)
            throws IOException {
        Command command = as(server, dumper).with("--databases");
        run(
                server,
                command.with(schemas.toArray(String[]::new)),
                process -> {
                    InputStream output = process.getInputStream();
                    var head = new StringBuilder();
                    // The transaction has begun by the time that the first table is described.
                    while (head.indexOf("CREATE TABLE") < 0) {
                        byte[] more = output.readNBytes(256);
                        if (more.length == 0) break;
                        head.append(new String(more, ISO_8859_1));
                    }
                    snapshotTaken.run();
                    sql.write(head.toString().getBytes(ISO_8859_1));
                    output.transferTo(sql);
                });
    }

    /** Runs SQL as the administrator, up to its first error. */
    public void load(MySql server, InputStream sql) throws IOException {
        run(
                server,
                as(server, client),
                process -> {
                    try (OutputStream input = process.getOutputStream()) {
                        sql.transferTo(input);
                    } catch (IOException e) {
                        // A client that gives up breaks the pipe, and has the better explanation.
                        if (process.onExit().join().exitValue() == 0) throw e;
                    }
                });
    }

    private static Command as(MySql server, Command program) throws IOException {
        Schema admin = server.admin();
        String settings =
                SETTINGS.formatted(Loopback.HOST, server.port(), admin.user(), admin.password());
        return program.with(
                "--defaults-file="
                        + Disk.write(server.directory().resolve("client.cnf"), settings));
    }

    private interface Exchange {
        void with(Process process) throws IOException;
    }

    private static void run(MySql server, Command command, Exchange exchange) throws IOException {
        Path errors = Files.createTempFile(server.directory(), "client", ".log");
        Process process =
                command.builder(server.directory())
                        .redirectInput(Redirect.PIPE)
                        .redirectErrorStream(false)
                        .redirectError(errors.toFile())
                        .start();
        try {
            exchange.with(process);
            if (process.onExit().join().exitValue() != 0) {
                throw new Failure(
                        "%s failed: %s"
                                .formatted(
                                        command.arguments().getFirst(),
                                        Logs.cause(Logs.tail(errors, 0))));
            }
        } finally {
            process.destroyForcibly();
            Files.deleteIfExists(errors);
        }
    }
}
