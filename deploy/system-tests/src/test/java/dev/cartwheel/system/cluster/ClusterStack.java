package dev.cartwheel.system.cluster;

import static dev.cartwheel.launcher.stack.Service.GATEWAY;
import static dev.cartwheel.launcher.stack.Service.INVENTORY_SERVICE;
import static dev.cartwheel.launcher.stack.Service.JT808_GATEWAY;
import static dev.cartwheel.launcher.stack.Service.ORDER_SERVICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.stack.Home;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.AtExit;
import dev.cartwheel.servers.Certificate;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Site;
import dev.cartwheel.servers.Site.Lifetime;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/**
 * Two instances of every service on clustered and secured servers, set up as docs/clusters.md says.
 * A third gateway does without Nacos, on static addresses. Logs are in {@code target/cluster-logs}.
 */
final class ClusterStack implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(90);
    static final int GATEWAYS = 3;
    static final List<Service> BEHIND_GATEWAY =
            List.of(ORDER_SERVICE, INVENTORY_SERVICE, JT808_GATEWAY);

    final Certificate certificate;
    final Brokers kafka;
    final RedisNodes redis;
    final GuardedNacos nacos;
    final Stack stack;
    private final Home home;
    private final Api secure;

    ClusterStack() throws Exception {
        home = Home.at(AtExit.temporaryDirectory("cluster"));
        Path logs = Path.of("target", "cluster-logs").toAbsolutePath();
        Disk.delete(logs);
        Files.createSymbolicLink(home.logs(), Files.createDirectories(logs));
        certificate = Certificate.generate(home.root().resolve("tls"));
        kafka = new Brokers(this::site, certificate);
        redis = new RedisNodes(this::site);
        nacos = new GuardedNacos(site("nacos"));
        stack = new Stack(home, plan(), Lifetime.TIED);
        secure = stack.api().trusting(certificate.trusted());
    }

    static ConditionFactory soon() {
        return await().atMost(PATIENCE)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(400));
    }

    /**
     * @param settings for every process, as {@code cartwheel.yaml} in Nacos
     */
    void start(String settings) throws Exception {
        servers().forEach(Daemon::launch);
        redis.form();
        stack.mysql().awaitReady();
        BEHIND_GATEWAY.forEach(service -> stack.mysql().ensure(stack.schema(service)));
        kafka.awaitAndAddAccount();
        nacos.awaitAndSignIn();
        nacos.publish("cartwheel.yaml", settings);
        makeWhole();
    }

    /** Starts whatever is not running. */
    void makeWhole() {
        List<Daemon> all = processes();
        all.forEach(Daemon::launch);
        all.forEach(Daemon::awaitReady);
        for (int n = 1; n <= GATEWAYS; n++) {
            Api operator = operatorAt(n);
            for (String path : List.of("/orders", "/stock", "/terminals")) {
                soon().untilAsserted(() ->
                        assertThat(operator.get(path + "?limit=1").status())
                                .as(path)
                                .isEqualTo(200));
            }
        }
    }

    /** The API over HTTPS, with no token. */
    Api gateway(int number) {
        return secure.movedTo(URI.create("https://" + stack.instance(GATEWAY, number).address()));
    }

    Api operatorAt(int gateway) {
        return gateway(gateway).as(stack.token("operator", Role.OPERATOR));
    }

    @Override
    public void close() {
        processes().reversed().forEach(Daemon::kill);
    }

    private List<Daemon> servers() {
        return Stream.of(List.of(nacos.server, stack.mysql()), kafka.members, redis.members)
                .<Daemon>flatMap(List::stream)
                .toList();
    }

    private List<Daemon> processes() {
        return Stream.concat(
                        servers().stream(),
                        Stream.of(Service.values())
                                .flatMap(service -> stack.instances(service).stream()))
                .toList();
    }

    private Site site(String name) {
        return new Site(home.root().resolve(name), home.log(name), Lifetime.TIED);
    }

    private Plan plan() {
        Plan plan = Plan.standard().withFreePorts().withInstances(GATEWAY, GATEWAYS);
        for (Server server : Server.values()) {
            if (server != Server.MYSQL) plan = plan.without(server);
        }
        for (Service service : BEHIND_GATEWAY) plan = plan.withInstances(service, 2);
        for (Service service : Service.values()) {
            for (var setting : environmentOf(service).entrySet()) {
                plan = plan.withEnvironment(service, setting.getKey(), setting.getValue());
            }
        }
        return plan.withEnvironment(GATEWAY, GATEWAYS, "CARTWHEEL_NACOS_ADDRESS", "");
    }

    private Map<String, String> environmentOf(Service service) {
        Map<String, String> environment = new HashMap<>(nacos.environment());
        environment.put("CARTWHEEL_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
        if (service == GATEWAY) {
            environment.put("SERVER_SSL_CERTIFICATE", "file:" + certificate.chain());
            environment.put("SERVER_SSL_CERTIFICATEPRIVATEKEY", "file:" + certificate.key());
        } else {
            environment.putAll(kafka.environment());
            environment.putAll(redis.environment());
        }
        if (service == JT808_GATEWAY) {
            environment.put("CARTWHEEL_TERMINALS_TLS_CERTIFICATE", certificate.chain().toString());
            environment.put("CARTWHEEL_TERMINALS_TLS_PRIVATEKEY", certificate.key().toString());
        }
        return environment;
    }
}
