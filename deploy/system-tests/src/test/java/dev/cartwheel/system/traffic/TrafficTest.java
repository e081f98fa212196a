package dev.cartwheel.system.traffic;

import static dev.cartwheel.system.SharedStack.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.system.SharedStack;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.springframework.util.DigestUtils;
import tools.jackson.databind.JsonNode;

/** Rules that a test sets are in Nacos, where they would outlive it, so it takes them back. */
abstract class TrafficTest {
    static final Duration PATIENCE = Duration.ofSeconds(40);

    /** The digests of no document, and of an empty list as the API writes it. */
    private static final List<String> NO_OVERRIDES =
            Stream.of("", "[ ]")
                    .map(text -> DigestUtils.md5DigestAsHex(text.getBytes(UTF_8)))
                    .toList();

    final Stack stack = SharedStack.get();
    final Api operator = stack.operator();

    private final Set<String> touched = new HashSet<>();

    @AfterEach
    void restoreTheBaseline() {
        touched.forEach(path -> set(path, "[]"));
    }

    String rules(String service, String type) {
        String path = "/admin/" + service + "/traffic-rules/" + type;
        touched.add(path);
        return path;
    }

    /**
     * Returns once the rules are in force everywhere. The API waits only two seconds for Nacos and
     * for each instance, which one that has just started can exceed. Single quotes stand for double
     * ones.
     */
    Reply set(String rules, String json) {
        return await().pollDelay(Duration.ZERO)
                .atMost(PATIENCE)
                .until(
                        () -> operator.put(rules, json.replace('\'', '"')),
                        reply -> reply.status() != 503 && isEverywhere(rules, json.equals("[]")))
                .successful();
    }

    /** A test changes a list from the baseline or back to it, so that tells new from old. */
    private boolean isEverywhere(String rules, boolean baseline) {
        List<String> documents =
                operator.get(rules + "/instances")
                        .successful()
                        .json()
                        .get("items")
                        .valueStream()
                        .map(instance -> instance.path("document").asString())
                        .distinct()
                        .toList();
        return documents.size() == 1 && NO_OVERRIDES.contains(documents.getFirst()) == baseline;
    }

    JsonNode instances(String rules, int count) {
        return await().atMost(PATIENCE)
                .until(
                        () -> operator.get(rules + "/instances").successful().json().get("items"),
                        items ->
                                items.size() == count && items.findValues("rules").size() == count);
    }

    String stockedSku() {
        String sku = unique("kettle");
        operator.putSku(sku, "Kettle", 100);
        operator.adjustStock(sku, 100_000);
        return sku;
    }

    static void assertBlocked(Reply reply) {
        assertThat(reply.status()).as("%s", reply).isEqualTo(429);
        assertThat(reply.code()).isEqualTo("rate-limited");
        assertThat(reply.header("Content-Type")).hasValue("application/problem+json");
        assertThat(reply.header("Retry-After")).hasValue("1");
    }
}
