package dev.cartwheel.launcher.stack;

import static dev.cartwheel.launcher.stack.Service.ORDER_SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.servers.Site.Lifetime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StackTest {
    @TempDir Path temp;

    @Test
    void secretsAreMadeOncePerInstallationEvenInARace() throws IOException {
        Stack one = stackIn("one");

        var keys = IntStream.range(0, 16).parallel().mapToObj(_ -> one.key().encoded()).toList();

        assertThat(keys).containsOnly(stackIn("one").key().encoded());
        assertThat(keys).doesNotContain(stackIn("two").key().encoded());
        assertThat(Files.getPosixFilePermissions(one.home().root()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void lookingAtOrStoppingAnUnusedHomeCreatesNothing() {
        Stack stack = stackIn("unused");

        assertThat(stack.running()).isEmpty();
        stack.down(_ -> {});
        stack.stop("kafka", _ -> {});

        assertThat(stack.home().root()).doesNotExist();
    }

    @Test
    void purgingSparesFilesThatAreNotOurs() throws IOException {
        Stack stack = stackIn("mixed");
        String key = stack.key().encoded();
        Files.createDirectories(stack.home().logs());
        Path ours = Files.writeString(stack.home().log("kafka"), "");
        Path theirs = Files.writeString(stack.home().log("holiday"), "");

        stack.purge(_ -> {});

        assertThat(ours).doesNotExist();
        assertThat(theirs).exists();
        assertThat(stack.key().encoded()).isNotEqualTo(key);
    }

    @Test
    void anInstancesEnvironmentOverridesItsServicesWhichOverridesTheWiring() throws IOException {
        Path file = temp.resolve("plan");
        Plan.standard()
                .withEnvironment(ORDER_SERVICE, "SPRING_DATA_REDIS_PORT", "全部")
                .withEnvironment(ORDER_SERVICE, 2, "SPRING_DATA_REDIS_PORT", "second")
                .write(file);
        Stack stack = stackIn("home").with(_ -> Plan.read(file).orElseThrow());

        assertThat(Wiring.forInstance(stack, ORDER_SERVICE, 1))
                .containsEntry("SPRING_DATA_REDIS_PORT", "全部");
        assertThat(Wiring.forInstance(stack, ORDER_SERVICE, 2))
                .containsEntry("SPRING_DATA_REDIS_PORT", "second");
    }

    @Test
    void listenOpensOnlyTheGatewaysApi() {
        Stack stack = stackIn("home").with(plan -> plan.listeningOn("0.0.0.0"));

        assertThat(Wiring.forInstance(stack, Service.GATEWAY, 1))
                .containsEntry("SERVER_ADDRESS", "0.0.0.0")
                .containsEntry("MANAGEMENT_SERVER_ADDRESS", "127.0.0.1");
        assertThat(Wiring.forInstance(stack, ORDER_SERVICE, 1))
                .containsEntry("SERVER_ADDRESS", "127.0.0.1");
        assertThat(stack.gateway()).hasToString("http://127.0.0.1:8080");
    }

    @Test
    void withoutNacosServicesGetStaticAddresses() {
        Stack stack =
                stackIn("home")
                        .with(plan -> plan.without(Server.NACOS).withInstances(ORDER_SERVICE, 2));

        Map<String, String> gateway = Wiring.forInstance(stack, Service.GATEWAY, 1);

        assertThat(gateway)
                .doesNotContainKey("CARTWHEEL_NACOS_ADDRESS")
                .containsEntry(
                        "CARTWHEEL_SERVICES_ORDERSERVICE", "127.0.0.1:19010,127.0.0.1:19011");
    }

    private Stack stackIn(String directory) {
        return new Stack(Home.at(temp.resolve(directory)), Plan.standard(), Lifetime.TIED);
    }
}
