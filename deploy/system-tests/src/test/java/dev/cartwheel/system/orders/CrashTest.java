package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Daemon;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;

class CrashTest extends ShopTest {
    @Test
    void killingEachServiceAndServerUnderLoadLosesAndRepeatsNothing() {
        long deadLetters = deadLetters();
        try (var shoppers = new Shoppers(this)) {
            List<List<Daemon>> rounds =
                    List.of(
                            List.of(stack.instance(Service.ORDER_SERVICE, 1), stack.redis()),
                            List.of(stack.instance(Service.INVENTORY_SERVICE, 1), stack.nacos()),
                            List.of(
                                    stack.instance(Service.GATEWAY, 1),
                                    stack.instance(Service.ORDER_SERVICE, 2)),
                            List.of(stack.mysql()));
            for (List<Daemon> victims : rounds) {
                shoppers.awaitMore(100);
                victims.forEach(Daemon::kill);
                if (stack.mysql().isRunning() && stack.instance(Service.GATEWAY, 1).isRunning()) {
                    shoppers.awaitMore(100);
                }
                stack.up(_ -> {});
            }
            shoppers.awaitMore(100);
            shoppers.finishAndCheck();
        }
        assertThat(deadLetters()).isEqualTo(deadLetters);
    }

    @Test
    void withKafkaKilledOrdersGoOnTheBacklogShowsAndAllDrains() {
        long deadLetters = deadLetters();
        try (var shoppers = new Shoppers(this)) {
            shoppers.awaitMore(50);
            stack.kafka().kill();
            shoppers.awaitMore(300);
            await().until(
                            () ->
                                    metric("cartwheel.outbox.age") > 12
                                            && metric("cartwheel.outbox.backlog") >= 300);
            stack.up(_ -> {});
            shoppers.finishAndCheck();
        }
        assertThat(deadLetters()).isEqualTo(deadLetters);
    }

    @Test
    void anInstanceFrozenPastItsLeasesRepeatsNoIdAndStrandsNoStock() {
        Daemon frozen = stack.instance(Service.ORDER_SERVICE, 2);
        String leased =
                "SELECT COUNT(*) FROM cartwheel_orders.id_worker WHERE leased_until > UTC_TIMESTAMP(3)";
        await().until(() -> number(leased) == 2);
        try (var shoppers = new Shoppers(this)) {
            shoppers.awaitMore(100);
            frozen.pause();
            try {
                await().until(() -> number(leased) == 1);
                // What a successor does: the number gets a new holder, who starts above the
                // ceiling.
                execute(
                        "UPDATE cartwheel_orders.id_worker SET holder = 'successor' WHERE leased_until <= UTC_TIMESTAMP(3)");
            } finally {
                frozen.resume();
            }
            shoppers.awaitMore(200);
            await().until(() -> number(leased + " AND holder <> 'successor'") == 2);
            shoppers.finishAndCheck();
        }
    }

    private long deadLetters() {
        return number(
                "SELECT (SELECT COUNT(*) FROM cartwheel_orders.dead_letter) + (SELECT COUNT(*) FROM cartwheel_inventory.dead_letter)");
    }

    private double metric(String name) throws IOException {
        URI url =
                stack.instance(Service.ORDER_SERVICE, 1)
                        .managementUrl()
                        .resolve("/actuator/metrics/" + name);
        try (InputStream body = url.toURL().openStream()) {
            return new ObjectMapper().readTree(body).at("/measurements/0/value").asDouble();
        }
    }
}
