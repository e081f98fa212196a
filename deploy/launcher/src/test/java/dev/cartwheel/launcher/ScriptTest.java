package dev.cartwheel.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.servers.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The shell script in a checkout of its own, with a Maven and a JDK that only record their calls.
 */
class ScriptTest {
    private Path temp;
    private Path root;
    private Path source;

    @BeforeEach
    void layOutCheckout(@TempDir Path directory) throws IOException {
        temp = directory;
        root = temp.resolve("my shop");
        source = write(root.resolve("shop/src/main/java/Shop.java"), "");
        write(root.resolve("cartwheel"), Files.readString(Checkout.root().resolve("cartwheel")));
        write(temp.resolve("a jdk/release"), "JAVA_VERSION=\"25.0.1\"\n");
        write(temp.resolve("a jdk/bin/javac"), "");
        write(
                temp.resolve("a jdk/bin/java"),
                "#!/bin/sh\nfor last; do :; done; echo \"$last\"; cat");
        write(
                temp.resolve("bin/mvn"),
                """
                #!/bin/sh
                echo "$*" >> ../builds
                echo '[INFO] Building cartwheel 1 [1/1]'
                cat
                if [ -e broken ]; then echo '[ERROR] Shop.java does not compile'; exit 1; fi
                mkdir -p deploy/launcher/target/lib shop/target/classes
                touch deploy/launcher/target/cartwheel-launcher.jar shop/target/shop.jar
                """);
    }

    @Test
    void concurrentFirstRunsBuildOnceAndLeaveStdinAndStdoutToTheCommand() throws IOException {
        Process first = start("token", "two words");
        Process second = start("env");

        assertThat(output(first)).isEqualTo("two words\ninput");
        assertThat(output(second)).isEqualTo("env\ninput");
        assertThat(builds()).hasSize(1);
    }

    @Test
    void onlyAChangedSourceOrAMissingJarCausesABuild() throws IOException {
        output(start("env"));
        write(root.resolve("shop/src/test/java/ShopTest.java"), "");
        output(start("env"));
        assertThat(builds()).hasSize(1);

        Files.delete(root.resolve("shop/target/shop.jar"));
        output(start("env"));
        assertThat(builds()).hasSize(2);

        edited(source);
        output(start("env"));
        assertThat(builds()).hasSize(3);
    }

    @Test
    void theCopyOfADeletedSourceIsNotPackagedAgain() throws IOException {
        output(start("env"));
        Path copy = write(root.resolve("shop/target/classes/Shop.class"), "");

        Files.delete(source);
        edited(source.getParent());
        output(start("env"));

        assertThat(copy).doesNotExist();
    }

    @Test
    void aFailedBuildShowsItsErrorButDownStillWorks() throws IOException {
        output(start("env"));
        write(root.resolve("broken"), "");
        edited(source);

        Process up = start("up");

        assertThat(up.onExit().join().exitValue()).isEqualTo(1);
        assertThat(up.getInputStream()).isEmpty();
        assertThat(up.getErrorStream()).asString(UTF_8).contains("does not compile", "build.log");
        assertThat(output(start("down"))).startsWith("down");
    }

    @Test
    void theTestCommandEndsWithMavensStatus() throws IOException {
        write(root.resolve("broken"), "");

        assertThat(start("test", "-pl", "shop").onExit().join().exitValue()).isEqualTo(1);
        assertThat(builds()).singleElement().asString().endsWith("verify -pl shop");
    }

    @Test
    void aTestRunOfSomeModulesLeavesTheRestToBeRebuilt() throws IOException {
        output(start("env"));
        output(start("test", "-pl", "shop"));

        output(start("up"));

        assertThat(builds()).hasSize(3);
    }

    private Process start(String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(arguments));
        command.addFirst("my shop/cartwheel");
        var builder = new ProcessBuilder(command).directory(temp.toFile());
        builder.environment().put("JAVA_HOME", temp.resolve("a jdk").toString());
        builder.environment().put("PATH", temp.resolve("bin") + ":" + System.getenv("PATH"));
        builder.environment().remove("CARTWHEEL_NO_BUILD");
        return builder.redirectInput(write(temp.resolve("input" + arguments[0]), "input").toFile())
                .start();
    }

    private static String output(Process process) throws IOException {
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(errors).isZero();
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(temp.resolve("builds"));
    }

    /** Dated ahead, as a file system's clock may not have ticked since the build. */
    private static void edited(Path path) throws IOException {
        Files.setLastModifiedTime(path, FileTime.from(Instant.now().plusSeconds(2)));
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }
}
