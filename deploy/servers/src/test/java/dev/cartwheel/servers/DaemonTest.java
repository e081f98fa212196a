package dev.cartwheel.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DaemonTest {
    private final int port = Loopback.freePort();
    private Site site;
    private Redis redis;

    @BeforeEach
    void define(@TempDir Path temp) {
        site = new Site(temp.resolve("with space"), temp.resolve("redis.log"), Site.Lifetime.TIED);
        redis = new Redis(site, port, "secret");
    }

    @AfterEach
    void kill() {
        redis.kill();
    }

    @Test
    void aProcessIsFoundAndStoppedByOneWhoDidNotStartIt() {
        redis.start();
        var found = new Redis(site, port, "secret");

        found.start();
        assertThat(found.pid()).isPresent().isEqualTo(redis.pid());

        found.stop();
        assertThat(redis.isRunning()).isFalse();
        assertThat(Loopback.isFree(port)).isTrue();
    }

    @Test
    void aFrozenProcessRunsButIsNotReadyAndCanBeStopped() {
        redis.start();

        redis.pause();
        assertThat(redis.isRunning()).isTrue();
        assertThat(redis.isReady()).isFalse();

        redis.stop();
        assertThat(redis.log()).content().contains("ready to exit");
    }

    @Test
    void aReusedPidIsNotTakenForTheProcess() throws IOException {
        redis.start();
        redis.kill();
        Process stranger = new ProcessBuilder("sleep", "60").start();
        Path pidFile = site.directory().resolve("pid");
        Files.writeString(
                pidFile, Files.readString(pidFile).replaceFirst("\\d+", "" + stranger.pid()));

        assertThat(redis.isRunning()).isFalse();
        redis.stop();

        assertThat(stranger.isAlive()).isTrue();
        stranger.destroy();
    }

    @Test
    void aTiedProcessEndsWhenItsJvmIsKilled() throws IOException {
        Process jvm =
                Command.java()
                        .with("-cp", System.getProperty("java.class.path"), Owner.class.getName())
                        .with(site.directory().toString(), "" + port)
                        .builder(site.log().getParent())
                        .start();
        assertThat(jvm.inputReader().lines().anyMatch("ready"::equals)).isTrue();
        assertThat(redis.isReady()).isTrue();

        jvm.destroyForcibly();

        await().until(() -> !redis.isRunning());
    }

    static final class Owner {
        public static void main(String[] args) throws InterruptedException {
            Path directory = Path.of(args[0]);
            var site = new Site(directory, directory.resolve("log"), Site.Lifetime.TIED);
            new Redis(site, Integer.parseInt(args[1]), "secret").start();
            System.out.println("ready");
            Thread.sleep(Duration.ofMinutes(2));
        }
    }

    @Test
    void aTiedProcessEndsWhenItsJvmIsKilledWhileStartingIt() throws IOException {
        Process jvm =
                Command.java()
                        .with("-cp", System.getProperty("java.class.path"), Starter.class.getName())
                        .with(site.directory().toString())
                        .builder(site.log().getParent())
                        .start();
        assertThat(jvm.inputReader().lines().anyMatch("starting"::equals)).isTrue();
        var started = new PidFile(site.directory().resolve("started"));
        started.write(jvm.children().findFirst().orElseThrow(), "any");
        assertThat(started.read()).isPresent();

        jvm.destroyForcibly();

        await().atMost(Duration.ofMinutes(1)).until(() -> started.read().isEmpty());
    }

    /** Stands still between starting a process and noting it down. */
    static final class Starter {
        public static void main(String[] args) {
            Path directory = Path.of(args[0]);
            var site = new Site(directory, directory.resolve("log"), Site.Lifetime.TIED);
            new Daemon("sleeper", site, List.of()) {
                @Override
                protected Command prepare() {
                    return Command.of("sleep", "180");
                }

                @Override
                protected String fingerprint() {
                    System.out.println("starting");
                    Wait.pause(Duration.ofMinutes(2));
                    return "any";
                }

                @Override
                protected boolean answers() {
                    return true;
                }
            }.launch();
        }
    }

    @Test
    void aProcessWithOtherSettingsIsOutdated() {
        redis.start();

        assertThat(redis.isOutdated()).isFalse();
        assertThat(new Redis(site, port + 1, "secret").isOutdated()).isTrue();
    }

    @Test
    void aTakenPortIsNamedWithTheProcessAndItsLog() throws IOException {
        try (var _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(redis::start)
                    .hasMessageContainingAll("redis", "port " + port, site.log().toString());
        }
    }

    @Test
    void aFailedStartQuotesItsOwnCauseAndNotAnEarlierOne() throws IOException {
        Files.writeString(site.log(), "Caused by: last week\n");
        var broken =
                new Daemon("broken", site, List.of(port)) {
                    @Override
                    protected Command prepare() {
                        return Command.of("sh", "-c", "echo 'ERROR disk full'; echo bye; exit 3");
                    }

                    @Override
                    protected boolean answers() {
                        return false;
                    }
                };

        assertThatThrownBy(broken::start)
                .hasMessageContainingAll("broken", "status 3", "disk full", site.log().toString());
    }
}
