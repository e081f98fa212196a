package dev.cartwheel.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Compose files and the workflow, read by their own tools. */
@Tag("slow")
class FilesTest {
    private static ComposeFile compose;

    @BeforeAll
    static void resolve() throws IOException {
        compose = ComposeFile.withNewSecrets();
    }

    @Test
    void actionlintFindsNothing() throws IOException {
        Path workflow = Checkout.root().resolve(".github/workflows/test.yml");
        Command lint = Tools.fromConda("actionlint", "actionlint").with(workflow.toString());
        assertThat(Outcome.of(lint).success()).isEmpty();
    }

    @Test
    void composeRefusesToStartWithoutAnyOneSecret(@TempDir Path directory) throws IOException {
        List<String> secrets = Files.readAllLines(compose.secrets());
        assertThat(secrets).hasSizeGreaterThan(10);
        for (String missing : secrets) {
            Path rest =
                    Files.write(
                            directory.resolve("env"),
                            secrets.stream().filter(line -> !line.equals(missing)).toList());
            assertThat(ComposeFile.config(rest).failure())
                    .contains(missing.substring(0, missing.indexOf('=')), "run generate-secrets");
        }
    }

    @Test
    void secretsAreNewPrivateAndNeverReplaced() throws IOException {
        List<String> secrets = Files.readAllLines(compose.secrets());

        assertThat(secrets)
                .doesNotContainAnyElementsOf(
                        Files.readAllLines(ComposeFile.withNewSecrets().secrets()));
        assertThat(Files.getPosixFilePermissions(compose.secrets()))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(ComposeFile.generate(compose.secrets()).failure()).contains("exists");
        assertThat(Files.readAllLines(compose.secrets())).isEqualTo(secrets);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gateway", "order-service", "inventory-service", "jt808-gateway"})
    void onlyTheDashboardSharesTheNetworkOfACommandPort(String service) {
        String address = compose.environment(service).get("CARTWHEEL_SENTINEL_ADDRESS");
        String network =
                compose.service(service)
                        .required("networks")
                        .propertyStream()
                        .filter(entry ->
                                entry.getValue().path("ipv4_address").asString().equals(address))
                        .findAny()
                        .orElseThrow()
                        .getKey();

        assertThat(compose.services())
                .filteredOn(other -> compose.service(other).path("networks").has(network))
                .containsExactlyInAnyOrder(service, "sentinel-dashboard");
        assertThat(compose.model().at("/networks/" + network + "/internal").asBoolean()).isTrue();
        assertThat(compose.service(service).at("/networks/backend/ipv4_address").asString())
                .isEqualTo(compose.environment(service).get("SPRING_CLOUD_NACOS_DISCOVERY_IP"));
    }

    @Test
    void portsArePublishedOnLoopbackAndMountedFilesExist() {
        assertThat(compose.model().findValuesAsString("host_ip"))
                .hasSameSizeAs(compose.model().findValues("published"))
                .containsOnly("127.0.0.1");
        assertThat(compose.model().findParents("type"))
                .filteredOn(volume -> volume.get("type").asString().equals("bind"))
                .isNotEmpty()
                .allSatisfy(
                        volume -> assertThat(Path.of(volume.get("source").asString())).exists());
    }
}
