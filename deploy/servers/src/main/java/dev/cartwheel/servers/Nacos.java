package dev.cartwheel.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/**
 * A standalone Nacos server and its console. The console and the admin API need a password; the API
 * for clients is open to this machine.
 */
public final class Nacos extends JavaDaemon {
    public static final String USER = "nacos";

    private static final String SETTINGS =
            """
            server.address=127.0.0.1
            nacos.server.main.port=%d
            nacos.console.port=%d
            nacos.naming.data.warmup=false
            nacos.core.auth.system.type=nacos
            nacos.core.auth.enabled=false
            nacos.core.auth.caching.enabled=false
            nacos.core.auth.admin.enabled=true
            nacos.core.auth.console.enabled=true
            nacos.core.auth.server.identity.key=identity
            nacos.core.auth.server.identity.value=%s
            nacos.core.auth.plugin.nacos.token.secret.key=%s
            nacos.security.ignore.urls=/,/error,/**/*.css,/**/*.js,/**/*.html,/**/*.map,/**/*.svg,/**/*.png,/**/*.ico
            management.elastic.metrics.export.enabled=false
            management.influx.metrics.export.enabled=false
            server.tomcat.threads.min-spare=1
            # Derby must create its database within this; on a busy machine 3 s are too few.
            db.pool.config.connectionTimeout=120000
            """;

    private final String password;
    private final String overrides;

    public Nacos(Site site, int port, int consolePort, String password) {
        this(site, port, consolePort, password, "");
    }

    /**
     * @param overrides lines for the end of the settings file
     */
    public Nacos(Site site, int port, int consolePort, String password, String overrides) {
        super("nacos", site, Stream.concat(family(port).stream(), Stream.of(consolePort)).toList());
        this.password = password;
        this.overrides = overrides;
    }

    /** A port for a server that is no part of a stack. */
    public static int freePort() {
        return Loopback.freePort(Nacos::family);
    }

    /** The main port, then those that Nacos derives from it: two for gRPC, one for Raft. */
    public static List<Integer> family(int port) {
        return List.of(port, port + 1000, port + 1001, port - 1000);
    }

    /** The password of {@link #USER}. */
    public String password() {
        return password;
    }

    public int consolePort() {
        return ports().getLast();
    }

    @Override
    protected Command prepare() throws IOException {
        // Raft's state names the old port, and after a move would never elect a leader. It holds
        // nothing of ours: configuration is in Derby, and services register anew.
        Disk.delete(directory().resolve("data/protocol"));
        Path conf = Files.createDirectories(directory().resolve("conf"));
        String tokenKey = Base64.getEncoder().encodeToString(Passwords.generate().getBytes(UTF_8));
        Disk.write(
                conf.resolve("application.properties"),
                SETTINGS.formatted(port(), consolePort(), Passwords.generate(), tokenKey)
                        + overrides);
        Command java =
                Command.idleJava(directory())
                        .with(
                                "-Xmx512m",
                                "-Dnacos.standalone=true",
                                "-Dnacos.deployment.type=merged")
                        .with("-Dnacos.home=" + directory(), "-Dnacos.server.ip=" + Loopback.HOST)
                        .with("-Dnacos.remote.grpc.listen.ip=" + Loopback.HOST)
                        // Buffers for gRPC in chunks of 1 MB, not 16.
                        .with("-Dio.grpc.netty.shaded.io.netty.allocator.maxOrder=7")
                        .with("-Dspring.config.additional-location=file:conf/")
                        .with("-Dlogging.config=classpath:nacos-logback.xml")
                        .with("--add-opens=java.base/java.lang=ALL-UNNAMED")
                        .with("--add-opens=java.base/java.lang.reflect=ALL-UNNAMED")
                        .with("--add-opens=java.base/java.util=ALL-UNNAMED");
        return running(java, Program.ofServer("nacos", "dev.cartwheel.servers.nacos.NacosMain"));
    }

    @Override
    protected boolean answers() {
        return Loopback.answersOk(consolePort(), "/v3/console/health/readiness") && hasAdmin();
    }

    /** Nacos gives the administrator's account to the first who asks, so we ask at once. */
    private boolean hasAdmin() {
        Path marker = directory().resolve("data/admin-created");
        if (Files.exists(marker)) return true;
        if (!Loopback.acceptsForm(port(), "/nacos/v3/auth/user/admin", "password=" + password)) {
            return false;
        }
        try {
            Disk.write(marker, "");
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
