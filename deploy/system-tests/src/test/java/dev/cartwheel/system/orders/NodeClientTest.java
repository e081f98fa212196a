package dev.cartwheel.system.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.auth.Role;
import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** JavaScript would round an id that came as a number. */
@Tag("slow")
class NodeClientTest extends ShopTest {
    private static final String CLIENT =
            """
            const {ORDERS, TOKEN, SKU} = process.env;
            const headers = {Authorization: `Bearer ${TOKEN}`, 'Content-Type': 'application/json'};
            let matching = 0;
            for (let n = 0; n < 1000; n++) {
              const reference = `${SKU}/${n}`;
              const body = JSON.stringify({items: [{sku: SKU, quantity: 1}], shipTo: {name: 'A', address: 'B'}, reference});
              const placed = await fetch(ORDERS, {method: 'POST', headers: {...headers, 'Idempotency-Key': reference}, body});
              const read = await fetch(`${ORDERS}/${(await placed.json()).id}`, {headers});
              if ((await read.json()).reference === reference) matching++;
            }
            console.log(`${matching} match`);
            """;

    @Test
    void aThousandOrdersAreEachFetchedByTheParsedId() throws IOException {
        ProcessBuilder node =
                Command.of("env", "node", "--input-type=module", "-e", CLIENT)
                        .in(Tools.npm().environment())
                        .builder(Path.of("."));
        node.environment()
                .putAll(
                        Map.of(
                                "ORDERS",
                                stack.gateway() + "/api/v1/orders",
                                "TOKEN",
                                stack.token(customerName, Role.SERVICE),
                                "SKU",
                                sku));

        assertThat(new String(node.start().getInputStream().readAllBytes(), UTF_8))
                .contains("1000 match");
    }
}
