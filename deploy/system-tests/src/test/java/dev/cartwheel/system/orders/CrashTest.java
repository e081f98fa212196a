package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.servers.Daemon;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.ObjectMapper;

class CrashTest extends ShopTest {
    @Test
    @Tag("slow")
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
                shoppers.healStack();
            }
            shoppers.awaitMore(100);
            shoppers.finishAndCheck();
        }
        assertThat(deadLetters()).isEqualTo(deadLetters);
    }

    @Test
    void withKafkaKilledOrdersGoOnTheBacklogShowsAndAllDrains() {
        withoutKafkaFor(Duration.ofSeconds(12), () -> {});
    }

    @Test
    @Tag("slow")
    void anInstanceStartedWithoutKafkaTakesOrdersForTwoMinutes() {
        withoutKafkaFor(
                Duration.ofMinutes(2),
                () -> {
                    List<Instance> instances = stack.instances(Service.ORDER_SERVICE);
                    instances.forEach(Daemon::kill);
                    instances.getFirst().start();
                });
    }

    @Test
    void aShortOutageOfInventorysDatabaseLosesAndDeadLettersNothing() {
        withoutInventorysDatabaseFor(Duration.ofSeconds(2));
    }

    @Test
    @Tag("slow")
    void ninetySecondsWithoutInventorysDatabaseLoseAndDeadLetterNothing() {
        withoutInventorysDatabaseFor(Duration.ofSeconds(90));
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

    private void withoutKafkaFor(Duration outage, Runnable atItsStart) {
        long deadLetters = deadLetters();
        try (var shoppers = new Shoppers(this)) {
            shoppers.awaitMore(50);
            stack.kafka().kill();
            atItsStart.run();
            shoppers.keepOrderingFor(outage);
            shoppers.awaitMore(50);
            await().until(() ->
                    metric("cartwheel.outbox.age") > outage.toSeconds()
                            && metric("cartwheel.outbox.backlog") >= 50);
            shoppers.healStack();
            shoppers.finishAndCheck();
        }
        assertThat(deadLetters()).isEqualTo(deadLetters);
    }

    /** The schemas share a server, so this one is taken away by locking its account. */
    private void withoutInventorysDatabaseFor(Duration outage) {
        long deadLetters = deadLetters();
        String user = stack.schema(Service.INVENTORY_SERVICE).user();
        String account = user + "@'127.0.0.1'";
        String session =
                "SELECT MAX(id) FROM information_schema.processlist WHERE user = '" + user + "'";
        try (var shoppers = new Shoppers(this)) {
            shoppers.awaitMore(50);
            execute("ALTER USER " + account + " ACCOUNT LOCK");
            try {
                // A session may end by itself before it is killed.
                await().ignoreExceptions()
                        .untilAsserted(() -> {
                            for (long id; (id = number(session)) != 0; ) execute("KILL " + id);
                        });
                String reservations = "SELECT COUNT(*) FROM cartwheel_inventory.reservation";
                long before = number(reservations);
                shoppers.keepOrderingFor(outage);
                assertThat(number(reservations)).isEqualTo(before);
            } finally {
                execute("ALTER USER " + account + " ACCOUNT UNLOCK");
            }
            shoppers.finishAndCheck();
        }
        assertThat(deadLetters()).isEqualTo(deadLetters);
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
