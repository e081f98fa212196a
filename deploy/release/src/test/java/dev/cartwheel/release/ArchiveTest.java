package dev.cartwheel.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.servers.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveTest {
    @Test
    void aLibraryIsStoredOnceAndNothingPointsOutside() throws IOException {
        var copies = new HashMap<Path, Long>();
        try (Stream<Path> files = Files.walk(Release.root().resolve("programs"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                copies.put(file.getFileName(), Files.size(file));
                if (file.endsWith("classpath")) {
                    assertThat(Files.readString(file).strip().split(":", -1))
                            .allMatch(entry ->
                                    entry.startsWith("lib/")
                                            && Files.exists(file.resolveSibling(entry)));
                }
            }
        }
        long oneOfEach = copies.values().stream().mapToLong(Long::longValue).sum();
        assertThat(Files.size(Release.ARCHIVE)).isBetween(oneOfEach, oneOfEach * 105 / 100);
    }

    @Test
    void springModulithStaysOut() throws IOException {
        Path programs = Release.root().resolve("programs");
        try (Stream<Path> files = Files.walk(programs)) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .contains("cartwheel-plain-orders.jar")
                    .noneMatch(name -> name.contains("modulith"));
        }
    }

    @Test
    void theScriptRunsTheLauncherWithoutABuild() throws IOException {
        var key = Map.of("CARTWHEEL_AUTH_KEY", InstallationKey.generate().encoded());
        String[] token = {"token", "--deployed", "--role", "operator", "--subject", "me"};

        Outcome signed = Outcome.of(Release.cartwheel(key, token));
        assertThat(signed.success()).matches("[\\w-]+\\.[\\w-]+\\.[\\w-]+\n");
        assertThat(signed.err()).isEmpty();
        assertThat(Outcome.of(Release.cartwheel(Map.of("CARTWHEEL_AUTH_KEY", ""), token)).failure())
                .startsWith("CARTWHEEL_AUTH_KEY: ");
        assertThat(Outcome.of(Release.cartwheel(Map.of(), "test")).failure()).contains("no tests");
        assertThat(Outcome.of(Release.cartwheel(Map.of(), "run", "kafka")).failure())
                .startsWith("Usage: ");
        assertThat(Release.root().resolve("target")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "id-generator, id-generator, dev/cartwheel/id/Snowflake",
        "jt808-gateway/protocol, jt808-protocol, dev/cartwheel/jt808/protocol/Protocol"
    })
    void theLibrariesHaveSourcesAndJavadoc(String module, String name, String type)
            throws IOException {
        String stem = Checkout.root().resolve(module) + "/target/cartwheel-" + name;
        try (var sources = new JarFile(stem + "-sources.jar");
                var javadoc = new JarFile(stem + "-javadoc.jar")) {
            assertThat(sources.stream().map(ZipEntry::getName)).contains(type + ".java");
            assertThat(javadoc.stream().map(ZipEntry::getName)).contains(type + ".html");
        }
    }

    @Test
    @Tag("slow")
    void theDemoPlaysAndPassesItsAudit() throws IOException {
        var home =
                Map.of(
                        "CARTWHEEL_HOME",
                        "",
                        "CARTWHEEL_PORT_OFFSET",
                        "" + Plan.standard().withFreePorts().ports().offset());
        try {
            Outcome demo = Outcome.of(Release.cartwheel(home, "demo", "--orders", "200"));

            assertThat(demo.success()).contains("Cartwheel is up");
            assertThat(Release.root().resolve(".cartwheel/logs/gateway.log")).exists();
        } finally {
            Outcome.of(Release.cartwheel(home, "down", "--purge")).success();
        }
    }
}
