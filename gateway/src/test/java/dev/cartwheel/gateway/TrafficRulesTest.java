package dev.cartwheel.gateway;

import static dev.cartwheel.gateway.RunningGateway.RULES;
import static dev.cartwheel.gateway.RunningGateway.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParameterMetric;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParameterMetricStorage;
import com.alibaba.csp.sentinel.slots.statistic.cache.CacheMap;
import dev.cartwheel.auth.Role;
import dev.cartwheel.traffic.rules.RuleBook;
import dev.cartwheel.web.Problem;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.commons.support.ReflectionSupport;

/** What each kind of rule does to requests. How rules arrive is in {@link NacosTest}. */
class TrafficRulesTest {
    private static final String STOCK = "/api/v1/stock";
    private static final StubService inventory = new StubService("inventory");
    private static RunningGateway gateway;
    private static RuleBook book;

    @BeforeAll
    static void start() {
        gateway =
                new RunningGateway(
                        "cartwheel.services.inventory-service=" + inventory.address(),
                        "cartwheel.clients.trusted-proxies=127.0.0.1,10.0.0.0/8");
        book = gateway.bean(RuleBook.class);
    }

    @AfterAll
    static void stop() {
        gateway.close();
        inventory.close();
    }

    @AfterEach
    void restoreTheBaseline() {
        book.types().forEach(type -> book.override(type, ""));
    }

    @Test
    void anApiGroupCoversItsPathsHoweverTheyAreSpelled() {
        set(
                "gw-api-group",
                "[{'apiName':'ledgers','predicateItems':[{'pattern':'/api/v1/stock/*/ledger','matchStrategy':1}]}]");
        set("gw-flow", "[{'resource':'ledgers','resourceMode':1,'count':1,'intervalSec':600}]");

        assertThat(
                        Stream.of("/A/ledger", "/B/ledger", "/A/%6cedger", "/A")
                                .map(path -> status(gateway.asOperator(STOCK + path))))
                .containsExactly(200, 429, 429, 200);
    }

    @Test
    void behindAProxyTheClientIsTheLastStranger() {
        set(
                "gw-flow",
                "[{'resource':'all','count':1,'intervalSec':600,'paramItem':{'parseStrategy':0}}]");

        assertThat(
                        Stream.of(
                                        "192.0.2.1",
                                        "192.0.2.2",
                                        "192.0.2.3, 192.0.2.1",
                                        "192.0.2.2, 10.1.1.1",
                                        "unknown",
                                        "192.0.2.4, junk")
                                .map(hops ->
                                        status(
                                                gateway.asOperator(STOCK)
                                                        .header("X-Forwarded-For", hops))))
                .containsExactly(200, 200, 429, 429, 200, 429);
    }

    @Test
    void aRouteCanBeLimitedForEachCustomerWhateverHeaderTheySend() {
        set(
                "gw-flow",
                "[{'resource':'stock','count':1,'intervalSec':600,'paramItem':{'parseStrategy':2,'fieldName':'customer'}}]");

        assertThat(
                        Stream.of("ann", "ann", "bob", "$NM", "$NM")
                                .map(name ->
                                        status(
                                                gateway.as(name, Role.CUSTOMER, STOCK)
                                                        .header(
                                                                "customer",
                                                                "" + UUID.randomUUID()))))
                .containsExactly(200, 429, 200, 200, 429);
    }

    @Test
    void aRuleRemembersOnlyWhatMatchesItsPatternAndNoLongText() {
        set(
                "gw-flow",
                "[{'resource':'all','count':1,'intervalSec':600,'paramItem':{'parseStrategy':2,'fieldName':'app','pattern':'N','matchStrategy':3}}]");
        String longText = "N".repeat(2000);

        assertThat(
                        Stream.of("other", "other", longText + 1, longText + 2, longText + 1)
                                .map(app -> status(gateway.asOperator(STOCK).header("app", app))))
                .containsExactly(200, 200, 200, 200, 429);
        assertThat(countedOnAll())
                .containsExactlyInAnyOrder(
                        RuleBook.digest(longText + 1), RuleBook.digest(longText + 2));
    }

    private static Set<Object> countedOnAll() {
        var counters =
                (CacheMap<?, ?>)
                        ReflectionSupport.invokeMethod(
                                ReflectionSupport.findMethod(
                                                ParameterMetric.class,
                                                "getRuleStampedTokenCounter",
                                                ParamFlowRule.class)
                                        .orElseThrow(),
                                ParameterMetricStorage.getParamMetricForResource("all"),
                                GatewayRuleManager.getConvertedParamRules("all").getFirst());
        return Set.copyOf(counters.keySet(true));
    }

    @Test
    void aBlockListTakesCustomersAndNetworks() {
        set("authority", "[{'resource':'all','strategy':1,'limitApp':'mallory,198.51.100.0/24'}]");

        assertProblem(
                gateway.send(gateway.as("mallory", Role.CUSTOMER, STOCK)), 429, "rate-limited");
        assertThat(status(gateway.asOperator(STOCK).header("On-Behalf-Of", "mallory")))
                .isEqualTo(429);
        assertThat(status(gateway.asOperator(STOCK).header("X-Forwarded-For", "198.51.100.7")))
                .isEqualTo(429);
        assertThat(status(gateway.as("mallory", Role.SERVICE, STOCK).header("On-Behalf-Of", "ann")))
                .isEqualTo(429);
        assertThat(status(gateway.anonymous(STOCK).header("X-Forwarded-For", "198.51.100.7")))
                .isEqualTo(429);
        assertThat(status(gateway.anonymous(STOCK))).isEqualTo(401);
        assertThat(status(gateway.as("ann", Role.CUSTOMER, STOCK))).isEqualTo(200);
    }

    @Test
    void aCustomerNamedLikeAnAllowedAddressIsNotLetIn() {
        set("authority", "[{'resource':'stock','strategy':0,'limitApp':'192.0.2.9'}]");

        assertThat(status(gateway.as("192.0.2.9", Role.CUSTOMER, STOCK))).isEqualTo(429);
        assertThat(status(gateway.asOperator(STOCK).header("X-Forwarded-For", "192.0.2.9")))
                .isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({"1, 0.5, drop", "2, 1, drop", "2, 2, failed", "0, 100, slow"})
    void aBreakerOpensOnAFailingOrSlowServiceAndClosesWhenItRecovers(
            int grade, double count, String fault) {
        String breaker =
                "[{'resource':'stock','grade':%s,'count':%s,'slowRatioThreshold':0.5,'minRequestAmount':2,'statIntervalMs':60000,'timeWindow':1}]";
        set("degrade", breaker.formatted(grade, count));

        await().pollInterval(Duration.ofMillis(1))
                .until(() -> status(gateway.asOperator(STOCK + "?" + fault)) == 429);
        await().until(() ->
                Stream.of(STOCK, STOCK).allMatch(path -> status(gateway.asOperator(path)) == 200));
    }

    @Test
    void aCallersOwnMistakesOpenNoBreaker() {
        set(
                "degrade",
                "[{'resource':'stock','grade':2,'count':0,'minRequestAmount':1,'timeWindow':60}]");

        assertThat(Stream.generate(() -> status(gateway.asOperator(STOCK + "?html"))).limit(5))
                .containsOnly(400);
    }

    @Test
    void overloadProtectionRefusesEverythingButTheRulesThemselves() {
        set("system", "[{'qps':0}]");

        assertProblem(gateway.send(gateway.asOperator(STOCK)), 429, "rate-limited");
        assertThat(gateway.send(gateway.asOperator(RULES + "system")).body())
                .contains("\"qps\":0.0");
    }

    @Test
    void aBlockedRequestHoldsNoPlaceInALimitOnConcurrency() {
        set("flow", "[{'resource':'all','grade':0,'count':2},{'resource':'stock','count':0}]");

        assertThat(Stream.generate(() -> gateway.send(gateway.asOperator(STOCK)).body()).limit(5))
                .allMatch(body -> body.contains("a rule on stock"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    gw-flow      | {'resource':'a','count':1,'controlBehavior':2}                    | event loop
                    flow         | {'resource':'a','count':1,'controlBehavior':2}                    | event loop
                    flow         | {'resource':'a','count':1,'controlBehavior':3}                    | event loop
                    gw-flow      | {'resource':'a','count':1,'paramItem':{'parseStrategy':2}}        | fieldName
                    gw-flow      | {'resource':'a','count':1,'paramItem':{'pattern':'(','matchStrategy':2}} | regular expression
                    gw-flow      | {'resource':'a','count':1,'paramItem':{'pattern':'1','matchStrategy':1}} | matchStrategy
                    param-flow   | {'resource':'a','count':1,'paramIdx':0}                           | gw-flow
                    gw-api-group | {'apiName':'orders','predicateItems':[{'pattern':'/a'}]}          | route's id
                    gw-api-group | {'apiName':'a','predicateItems':[{'pattern':'/a/**'}]}            | wildcards
                    """)
    void aRuleThatWouldSleepOrNeverMatchIsRefused(String type, String rule, String reason) {
        assertThatExceptionOfType(Problem.class)
                .isThrownBy(() -> book.parse(type, "[" + rule.replace('\'', '"') + "]"))
                .withMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "GET, flow",
        "PUT, flow",
        "GET, flow/instances",
        "GET, flow/history",
        "POST, flow/history/0/rollback"
    })
    void theRulesAreForOperatorsOnly(String method, String path) {
        var rules = HttpRequest.BodyPublishers.ofString("[]");
        UnaryOperator<HttpRequest.Builder> call =
                request -> request.header("Content-Type", "application/json").method(method, rules);

        assertProblem(
                gateway.send(call.apply(gateway.anonymous(RULES + path))), 401, "unauthenticated");
        assertProblem(
                gateway.send(call.apply(gateway.as("shop", Role.SERVICE, RULES + path))),
                403,
                "forbidden");
    }

    @Test
    void withoutNacosTheBaselineCanBeReadButNotChanged() {
        assertThat(gateway.send(gateway.asOperator(RULES + "gw-flow")).body())
                .contains("\"resource\":\"orders\"", "\"count\":50.0");
        assertProblem(gateway.putRules("gw-flow", "[]"), 409, "no-nacos");
        assertProblem(gateway.send(gateway.asOperator(RULES + "other")), 404, "not-found");
    }

    private static void set(String type, String rules) {
        book.override(type, rules.replace('\'', '"'));
        assertThat(book.inForce(type).fault()).isNull();
    }

    private static int status(HttpRequest.Builder request) {
        return gateway.send(request).statusCode();
    }
}
