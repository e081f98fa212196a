package dev.cartwheel.system.traffic;

import static dev.cartwheel.system.SharedStack.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.system.SharedStack;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;

/** Rules that a test sets are in Nacos, where they would outlive it, so it takes them back. */
abstract class TrafficTest {
    final Stack stack = SharedStack.get();
    final Api operator = stack.operator();

    private final Set<String> touched = new HashSet<>();

    @AfterEach
    void restoreTheBaseline() {
        touched.forEach(path -> operator.put(path, "[]").successful());
    }

    String rules(String service, String type) {
        String path = "/admin/" + service + "/traffic-rules/" + type;
        touched.add(path);
        return path;
    }

    /** Single quotes stand for double ones. */
    Reply set(String rules, String json) {
        return operator.put(rules, json.replace('\'', '"')).successful();
    }

    JsonNode instances(String rules, int count) {
        return await().atMost(Duration.ofSeconds(30))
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
