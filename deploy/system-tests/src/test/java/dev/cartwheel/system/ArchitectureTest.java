package dev.cartwheel.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.cartwheel.servers.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The boundaries of docs/architecture.md, checked on every module's compiled classes. */
class ArchitectureTest {
    private static final String[] COMMON =
            ours("geo", "events", "auth", "web", "store", "messaging", "traffic", "runtime");
    private static final String[] SERVICES = ours("gateway", "orders", "inventory", "jt808");

    private static JavaClasses product;

    @BeforeAll
    static void readClasses() throws IOException {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        try (Stream<Path> found =
                Files.find(Checkout.root(), 4, (path, _) -> path.endsWith("target/classes"))) {
            product = new ClassFileImporter().importPaths(found.toList());
        }
    }

    @Test
    void servicesImportNoneOfEachOthersCode() {
        for (String service : SERVICES) {
            String[] others =
                    Stream.of(SERVICES)
                            .filter(other -> !other.equals(service))
                            .toArray(String[]::new);
            forbid(new String[] {service}, others);
        }
    }

    @Test
    void nothingThatShipsDependsOnTheToolsThatRunIt() {
        String[] tools = ours("servers", "launcher", "bench");
        forbid(SERVICES, tools);
        forbid(COMMON, tools);
    }

    @Test
    void commonKnowsNoServiceAndNoModulesFormACycle() {
        forbid(COMMON, SERVICES);
        slices().matching("dev.cartwheel.(*)..").should().beFreeOfCycles().check(product);
    }

    @Test
    void noJdbcOrServletsReachTheGateway() throws IOException {
        forbid(
                ours("gateway"),
                "java.sql..",
                "javax.sql..",
                "jakarta.servlet..",
                "dev.cartwheel.store..",
                "dev.cartwheel.web.servlet..");
        try (Stream<Path> libraries = Files.list(Checkout.root().resolve("gateway/target/lib"))) {
            assertThat(libraries.map(jar -> jar.getFileName().toString()))
                    .isNotEmpty()
                    .noneMatch(jar ->
                            jar.matches(
                                    "(?i).*(jdbc|mysql|hikari|servlet|tomcat-embed-core|webmvc).*"));
        }
    }

    @Test
    void theLibrariesStandAlone() {
        allowOnly("dev.cartwheel.id..", "javax.sql..", "org.redisson..");
        allowOnly(
                "dev.cartwheel.jt808.protocol..",
                "io.netty.buffer..",
                "io.netty.util..",
                "tools.jackson..");
        allowOnly("dev.cartwheel.servers", "javax.net.ssl..");
    }

    private static void forbid(String[] packages, String... forbidden) {
        noClasses()
                .that()
                .resideInAnyPackage(packages)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(product);
    }

    private static void allowOnly(String library, String... allowed) {
        String[] all =
                Stream.concat(
                                Stream.of(allowed),
                                Stream.of(library, "java..", "org.jspecify..", ""))
                        .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(library)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(all)
                .check(product);
    }

    private static String[] ours(String... modules) {
        return Stream.of(modules)
                .map(module -> "dev.cartwheel." + module + "..")
                .toArray(String[]::new);
    }
}
