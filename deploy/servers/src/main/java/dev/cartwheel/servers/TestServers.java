package dev.cartwheel.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * One real server of each kind for all the tests of a JVM, started on first use and gone when the
 * JVM ends. A test may kill or pause one; asking for it again restarts it with its data. Logs are
 * kept in {@code target/server-logs}.
 */
public final class TestServers {
    private static final Map<String, Daemon> SERVERS = new ConcurrentHashMap<>();

    private TestServers() {}

    public static MySql mysql() {
        return shared(
                MySql.class, site -> new MySql(site, Loopback.freePort(), Passwords.generate()));
    }

    public static Redis redis() {
        return shared(
                Redis.class, site -> new Redis(site, Loopback.freePort(), Passwords.generate()));
    }

    public static Kafka kafka() {
        return shared(
                Kafka.class, site -> new Kafka(site, Loopback.freePort(), Loopback.freePort()));
    }

    public static Nacos nacos() {
        return shared(
                Nacos.class,
                site ->
                        new Nacos(
                                site, Nacos.freePort(), Loopback.freePort(), Passwords.generate()));
    }

    private static <T extends Daemon> T shared(Class<T> type, Function<Site, T> create) {
        Daemon server = SERVERS.computeIfAbsent(type.getSimpleName(), n -> temporary(n, create));
        if (!server.isReady()) server.start();
        return type.cast(server);
    }

    private static Daemon temporary(String name, Function<Site, ? extends Daemon> create) {
        try {
            Path directory = AtExit.temporaryDirectory(name);
            Path log = Path.of("target", "server-logs", name + ".log").toAbsolutePath();
            return create.apply(new Site(directory, log, Site.Lifetime.TIED));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
