package dev.cartwheel.gateway;

import static dev.cartwheel.gateway.RunningGateway.servedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.alibaba.cloud.nacos.NacosConfigManager;
import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayRuleManager;
import dev.cartwheel.auth.Role;
import dev.cartwheel.gateway.admission.Limits;
import dev.cartwheel.servers.Nacos;
import dev.cartwheel.servers.TestServers;
import dev.cartwheel.traffic.rules.RuleBook;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cloud.client.loadbalancer.LoadBalancerClient;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;

/** One story against a real Nacos, in steps, since each start of Nacos is dear. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NacosTest {

    private static Nacos nacos;
    private static RunningGateway gateway;
    private static ConfigurableApplicationContext first;
    private static ConfigurableApplicationContext second;

    /** Not a component, or the gateway would scan it in. */
    @EnableAutoConfiguration
    static class Service {
        /** Closing a context stops the event loops it uses, which by default are the JVM's. */
        @Bean
        ReactorResourceFactory ownEventLoops() {
            var resources = new ReactorResourceFactory();
            resources.setUseGlobalResources(false);
            return resources;
        }

        @Bean
        RouterFunction<ServerResponse> answer(Environment settings) {
            return RouterFunctions.route(
                    _ -> true,
                    _ -> ServerResponse.ok().bodyValue(settings.getProperty("instance")));
        }
    }

    @BeforeAll
    static void start() {
        nacos = TestServers.nacos();
        gateway = new RunningGateway(address());
    }

    @AfterAll
    static void stop() {
        gateway.close();
        Stream.of(first, second)
                .filter(service -> service != null)
                .forEach(ConfigurableApplicationContext::close);
    }

    @Test
    @Order(1)
    void aNewInstanceGetsTrafficAtOnce() {
        RunningGateway.assertProblem(
                gateway.send(gateway.asOperator("/api/v1/orders")), 503, "service-unavailable");

        first = orderService("first");

        // Well inside the 35 s for which Spring's load balancer would remember "no instance".
        await().atMost(Duration.ofSeconds(20)).until(() -> answer().equals("first"));
        assertThat(first.getBean(LoadBalancerClient.class).choose("order-service").getUri())
                .hasToString(
                        "http://127.0.0.1:"
                                + first.getEnvironment().getProperty("local.server.port"));
    }

    @Test
    @Order(2)
    void limitsFollowNacosAndABadValueLeavesThemInForce() throws Exception {
        assertThat(customerLimit()).isEqualTo(50);

        publish("gateway.yaml", "cartwheel.limits.per-customer: 2");
        eventually(() -> customerLimit() == 2);
        assertBurstIsRefused();

        for (String bad :
                List.of("cartwheel.limits.per-route: -1", "cartwheel.limits.per-route: many")) {
            publish("cartwheel.yaml", bad + "\nlast: '" + bad + "'");
            eventually(() -> bad.equals(gateway.setting("last")));
            assertThat(customerLimit()).isEqualTo(2);
        }
        publish("cartwheel.yaml", "last: good");
        eventually(() -> "good".equals(gateway.setting("last")));
    }

    @Test
    @Order(3)
    void withNacosDownEverythingServesAndStarts() {
        var closed = gateway.putRules("gw-flow", "[{'resource':'stock','count':0}]");
        assertThat(closed.statusCode()).as(closed.body()).isEqualTo(200);
        eventually(() -> gateway.send(gateway.asOperator("/api/v1/stock")).statusCode() == 429);
        nacos.kill();
        assertThat(answer()).isEqualTo("first");

        gateway.close();
        gateway = new RunningGateway(address());
        second = orderService("second");

        assertThat(answer()).isEqualTo("first");
        assertThat(customerLimit()).isEqualTo(2);
        assertBurstIsRefused();
        RunningGateway.assertProblem(gateway.putRules("gw-flow", "[]"), 503, "nacos-unavailable");
        RunningGateway.assertProblem(
                gateway.send(gateway.asOperator("/api/v1/stock")), 429, "rate-limited");
    }

    @Test
    @Order(4)
    void whenNacosReturnsAllRegisterAndNoRequestFails() {
        nacos.start();

        List<String> answers = new ArrayList<>();
        eventually(() -> {
            answers.addFirst(answer());
            return answers.stream().limit(2).toList().containsAll(List.of("first", "second"));
        });
        assertThat(answers).containsOnly("first", "second");
    }

    @Test
    @Order(5)
    void anInstanceLeavesUnderLoadWithoutAFailure() {
        var leaving = CompletableFuture.runAsync(first::close, Thread::startVirtualThread);

        while (!leaving.isDone()) {
            assertThat(answer()).isIn("first", "second");
        }
        assertThat(List.of(answer(), answer())).containsOnly("second");
    }

    @Test
    @Order(6)
    void aGatewayStartedOnAMalformedDocumentHasItsBaselineAndTakesTheCorrection() throws Exception {
        gateway.close();
        publish("gateway.yaml", "cartwheel: [");
        gateway = new RunningGateway(address());
        assertThat(customerLimit()).isEqualTo(50);

        publish("gateway.yaml", "cartwheel.limits.per-customer: 3");
        eventually(() -> customerLimit() == 3);
    }

    @Test
    @Order(7)
    void neitherABadNorAnEmptyListOfRulesLeavesTheGatewayUnguarded() throws Exception {
        String document = "gateway-gw-flow-rules.json";
        publish(document, "[{\"resource\":\"orders\",\"count\":0}]");
        eventually(() -> answer().contains("rate-limited"));
        assertThat(
                        gateway.send(gateway.asOperator(RunningGateway.RULES + "gw-flow/history"))
                                .body())
                .contains("{\"version\":2,\"by\":\"nacos\"");

        for (String bad : List.of("[{", "{}", "[{\"resource\":\"orders\",\"count\":-1}]")) {
            publish(document, bad);
            eventually(() -> instances().contains(RuleBook.digest(bad)));
            assertThat(instances()).contains("\"fault\":");
            assertThat(answer()).contains("rate-limited");
        }

        gateway.close();
        gateway = new RunningGateway(address());
        assertThat(answer()).isEqualTo("second");
        assertBurstIsRefused();

        publish(document, "[]");
        eventually(() -> instances().contains(RuleBook.digest("[]")));
        assertBurstIsRefused();
    }

    private static String instances() {
        return gateway.send(gateway.asOperator(RunningGateway.RULES + "gw-flow/instances")).body();
    }

    private static String address() {
        return "cartwheel.nacos.address=" + nacos.address();
    }

    private static ConfigurableApplicationContext orderService(String instance) {
        return RunningGateway.start(
                Service.class,
                address(),
                "instance=" + instance,
                "spring.config.name=none",
                "spring.application.name=order-service",
                "spring.cloud.gateway.server.webflux.enabled=false");
    }

    private static String answer() {
        return servedBy(gateway.send(gateway.asOperator("/api/v1/orders")));
    }

    private static void publish(String document, String yaml) throws Exception {
        var config = NacosConfigManager.getInstance().getConfigService();
        eventually(() -> config.publishConfig(document, "DEFAULT_GROUP", yaml));
        eventually(() -> yaml.equals(config.getConfig(document, "DEFAULT_GROUP", 3000)));
    }

    private static int customerLimit() {
        return GatewayRuleManager.getRulesForResource(Limits.CUSTOMER).stream()
                .mapToInt(rule -> (int) rule.getCount())
                .sum();
    }

    private static void assertBurstIsRefused() {
        assertThat(
                        Stream.generate(() ->
                                        gateway.send(
                                                        gateway.as(
                                                                "ann",
                                                                Role.CUSTOMER,
                                                                "/api/v1/orders"))
                                                .statusCode())
                                .limit(40))
                .contains(429);
    }

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60)).until(condition);
    }
}
