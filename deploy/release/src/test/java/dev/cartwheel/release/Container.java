package dev.cartwheel.release;

import dev.cartwheel.servers.AtExit;
import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/** A process in the place of a container. Its log is in {@code target/container-logs}. */
final class Container extends Daemon {
    private final Command command;
    private final BooleanSupplier healthy;

    Container(String name, Command command, BooleanSupplier healthy) throws IOException {
        super(name, site(name), List.of());
        this.command = command;
        this.healthy = healthy;
    }

    static Site site(String name) throws IOException {
        Path log = Path.of("target", "container-logs", name + ".log").toAbsolutePath();
        return new Site(AtExit.temporaryDirectory(name), log, Site.Lifetime.TIED);
    }

    /** Whether a health check of Compose passes. */
    static BooleanSupplier check(JsonNode service, String name, Network network) {
        List<String> test = ComposeFile.texts(service.requiredAt("/healthcheck/test"));
        String[] arguments =
                test.stream()
                        .skip(1)
                        .map(argument -> argument.replaceAll("/dev/tcp/([\\d.]+)/", "/dev/tcp/$1:"))
                        .map(argument -> network.translate(name, argument))
                        .map(argument -> argument.replaceAll("/dev/tcp/([\\d.]+):", "/dev/tcp/$1/"))
                        .toArray(String[]::new);
        return () -> {
            try {
                Process process =
                        Command.of(arguments)
                                .builder(Path.of("/"))
                                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                                .start();
                return process.onExit().join().exitValue() == 0;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    /**
     * The image of the Dockerfile: the release's script, with the image's variables under these.
     */
    static Container ofImage(
            String name,
            List<String> arguments,
            Map<String, String> variables,
            Network network,
            BooleanSupplier healthy)
            throws IOException {
        var environment = new HashMap<String, String>();
        for (String line : Files.readAllLines(Checkout.root().resolve("Dockerfile"))) {
            String[] words = line.split("[ =]", 3);
            if (words[0].equals("ENV") && !words[1].equals("PATH"))
                environment.put(words[1], words[2]);
        }
        environment.putAll(variables);
        Map<String, String> local = network.translate(name, environment);
        local.put("HOME", AtExit.temporaryDirectory("home").toString());
        return new Container(
                name, Release.cartwheel(local, arguments.toArray(String[]::new)), healthy);
    }

    static void startAll(List<Container> containers) {
        containers.forEach(Daemon::launch);
        containers.forEach(Daemon::awaitReady);
    }

    @Override
    protected Command prepare() {
        return command;
    }

    @Override
    protected boolean answers() {
        return healthy.getAsBoolean();
    }
}
