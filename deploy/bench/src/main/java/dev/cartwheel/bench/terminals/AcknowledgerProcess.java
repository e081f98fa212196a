package dev.cartwheel.bench.terminals;

import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Site;
import java.io.IOException;
import java.net.Socket;
import java.util.List;

/** An {@link Acknowledger} in a JVM of its own, with the heap of a service. */
final class AcknowledgerProcess extends Daemon {
    AcknowledgerProcess(Site site) {
        super("acknowledger", site, List.of(Loopback.freePort()));
    }

    @Override
    protected Command prepare() {
        return Command.java()
                .with("-Xms512m", "-Xmx512m", "-Xmn192m", "-Djava.net.preferIPv4Stack=true")
                .with("-cp", System.getProperty("java.class.path"))
                .with(Acknowledger.class.getName(), Integer.toString(port()));
    }

    /** A probe that binds the port could take it from under the starting server. */
    @Override
    protected boolean answers() {
        try (var _ = new Socket(Loopback.ADDRESS, port())) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
