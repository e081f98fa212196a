package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.system.SharedStack;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Adds an instance of each service that reaches MySQL through a faulty link. */
class SlowDatabaseTest extends SaleSupport {
    private static FaultProxy link;
    private static Stack larger;

    @BeforeAll
    static void addInstances() {
        Stack shared = SharedStack.get();
        link = FaultProxy.to(shared.mysql().port());
        larger =
                shared.with(plan ->
                        throughLink(
                                shared,
                                throughLink(shared, plan, Service.ORDER_SERVICE, 3),
                                Service.INVENTORY_SERVICE,
                                2));
        larger.up(_ -> {});
    }

    @AfterAll
    static void removeInstances() {
        SharedStack.get();
        link.close();
    }

    /** The gateway sends requests to the added instances too, so they must have recovered. */
    @AfterEach
    void mend() {
        link.restore();
        String spare = SharedStack.unique("SKU");
        Api orders = atInstance(backEnd, 3);
        Api inventory = operator.movedTo(stack.instance(Service.INVENTORY_SERVICE, 2).url());
        await().ignoreExceptions()
                .untilAsserted(() -> {
                    atInstance(operator, 3).putSku(spare, "Kettle", PRICE);
                    inventory.adjustStock(spare, 1);
                    orders.placeOrder(new Line(spare, 1)).successful();
                });
    }

    @Override
    Stack stack() {
        return larger;
    }

    @Test
    void threeHundredBuyersNeverGetMoreThanTheSevenUnitsInWhateverOrderTheyListThem() {
        String first = stocked(7);
        String second = stocked(7);
        link.delay(Duration.ofMillis(50));

        List<String> ids =
                concurrently(
                        300,
                        i -> {
                            Line one = new Line(first, 1 + i % 3);
                            Line other = new Line(second, 1 + i % 3);
                            Line[] lines =
                                    i % 2 == 0 ? new Line[] {one, other} : new Line[] {other, one};
                            Api buyer = someone().withKey("k");
                            return Shoppers.persistently(() -> buyer.placeOrder(lines))
                                    .as(Api.Order.class)
                                    .id();
                        });
        assertAuditPasses(stack);
        link.restore();

        int confirmed =
                ids.stream()
                        .map(atInstance(operator, 1)::order)
                        .filter(order -> order.status().equals("RESERVED"))
                        .mapToInt(order -> order.items().getFirst().quantity())
                        .sum();
        assertThat(confirmed).isEqualTo(7);
        assertThat(Stream.of(first, second).map(operator::stock))
                .allMatch(stock -> stock.available() == 0 && stock.reserved() == 7);
    }

    @Test
    void anOrderWhoseCommitReplyIsLostIsReservedAndItsRetryFindsIt() {
        Api keyed = customer.withKey("k");

        loseCommitReplyOf(() -> atInstance(keyed, 3).placeOrder(new Line(sku, 1)));

        awaitStock(1, 0);
        Reply retry = atInstance(keyed, 1).waiting(30).placeOrder(new Line(sku, 1));
        assertThat(retry.header("Idempotent-Replayed")).contains("true");
        assertThat(retry.as(Api.Order.class).status()).isEqualTo("RESERVED");
    }

    @Test
    void aWinnerWhoseCommitReplyIsLostKeepsTheUnit() {
        open(1, 1);
        Api rival = someone();
        String rivalsTicket = ticketOf(rival);
        String ticket = ticketOf(customer);
        await().until(() -> ticket(atInstance(customer, 3)).isSuccess());

        loseCommitReplyOf(() -> buy(atInstance(customer, 3), "k", ticket, 1));

        assertProblem(buy(rival, "k", rivalsTicket, 1), 409, "sold-out");
        assertThat(buy(customer, "k", ticket, 1).header("Idempotent-Replayed")).contains("true");
    }

    @Test
    void withSalesUnreadableEveryWaitingBuyerGetsA503AtOnce() {
        open(1, 1);
        link.refuse();
        await().until(() -> ticket(atInstance(customer, 3)).status() == 503);

        assertThat(concurrently(50, _ -> ticket(atInstance(customer, 3)).status()))
                .containsOnly(503);

        link.restore();
        await().until(() -> atInstance(someone(), 3).placeOrder(new Line(sku, 1)).isSuccess());
    }

    @Test
    @Tag("slow")
    void fiveThousandOrdersCancelledAtOnceUnderThreeRelaysAndAFreezeLeaveNothingReserved() {
        Daemon frozen = stack.instance(Service.ORDER_SERVICE, 3);
        var placed = new AtomicInteger();
        try {
            concurrently(
                    50,
                    client -> {
                        Api caller = atInstance(backEnd, 1 + client % 2);
                        for (int n; (n = placed.incrementAndGet()) <= 5000; ) {
                            Api keyed = caller.withKey(sku + n);
                            JsonNode id =
                                    Shoppers.persistently(() -> keyed.placeOrder(new Line(sku, 1)))
                                            .successful()
                                            .json()
                                            .get("id");
                            assertThat(id.isString())
                                    .as("JavaScript would round a number")
                                    .isTrue();
                            Shoppers.persistently(() ->
                                            keyed.post(
                                                    "/orders/" + id.asString() + "/cancellation",
                                                    ""))
                                    .successful();
                            if (n == 2500) frozen.pause();
                        }
                        return null;
                    });
            await().until(() -> number("SELECT COUNT(*) FROM cartwheel_orders.outbox") == 0);
        } finally {
            frozen.resume();
        }

        assertAuditPasses(stack);
        awaitStock(0, 0);
        // So many share this customer and status that the list is read in its own order, not
        // sorted.
        assertThat(
                        atInstance(operator, 1)
                                .get(
                                        "/orders?customer=back-end&status=CANCELLED&updatedSince=2026-01-01T00:00:00Z")
                                .json()
                                .get("items"))
                .hasSize(100)
                .allMatch(order -> order.get("status").asString().equals("CANCELLED"))
                .extracting(order -> Instant.parse(order.get("updatedAt").asString()))
                .isSorted();
    }

    /** An instance that is recovering from another test answers 503 before it gets to commit. */
    private void loseCommitReplyOf(Callable<Reply> request) {
        FaultProxy.CommitFault fault = link.dropCommitReply(customerName);
        assertProblem(await().until(request, _ -> fault.hasStruck()), 503, "store-unavailable");
    }

    private static Plan throughLink(Stack stack, Plan plan, Service service, int instance) {
        return plan.withInstances(service, instance)
                .withEnvironment(
                        service,
                        instance,
                        "SPRING_DATASOURCE_URL",
                        stack.schema(service).through(link).jdbcUrl());
    }
}
