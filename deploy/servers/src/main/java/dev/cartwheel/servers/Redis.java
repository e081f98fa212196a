package dev.cartwheel.servers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A Redis server that keeps nothing on disk: all that Cartwheel puts there can be rebuilt. */
public final class Redis extends Daemon {
    private static final Installer.Software SOFTWARE =
            new Installer.Software(List.of("redis-server"), "redis-server", "redis-server");

    private final String password;
    private final String overrides;

    public Redis(Site site, int port, String password) {
        this(site, port, password, "");
    }

    /**
     * @param overrides lines for the end of the settings file
     */
    public Redis(Site site, int port, String password, String overrides) {
        super("redis", site, List.of(port));
        this.password = password;
        this.overrides = overrides;
    }

    public String password() {
        return password;
    }

    @Override
    protected Command prepare() throws IOException {
        Path settings =
                Disk.write(
                        directory().resolve("redis.conf"),
                        """
                        bind 127.0.0.1
                        port %d
                        requirepass %s
                        save ""
                        appendonly no
                        maxmemory 1gb
                        maxmemory-policy noeviction
                        """
                                        .formatted(port(), password)
                                + overrides);
        return Installer.from(System.getenv())
                .commandFor(SOFTWARE, directory())
                .with(settings.toString());
    }

    @Override
    protected boolean answers() {
        String expected = "+OK\r\n+PONG";
        return Loopback.ask(port(), "AUTH " + password + "\r\nPING\r\n", expected.length())
                .equals(expected);
    }
}
