package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Stock;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.audit.Audit;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.system.SharedStack;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import tools.jackson.databind.JsonNode;

/** What tests of orders share: the stack, a stocked SKU, a customer, and an audit at the end. */
abstract class ShopTest {
    static final long PRICE = 1999;
    static final long STOCKED = 1_000_000;

    static {
        Awaitility.setDefaultTimeout(Duration.ofMinutes(2));
    }

    final Stack stack = stack();
    final Api operator = stack.operator();
    final Api backEnd = stack.api().as(stack.token("back-end", Role.SERVICE));
    final String customerName = SharedStack.unique("customer");
    final Api customer = stack.customer(customerName);
    final String sku = stocked(STOCKED);

    Stack stack() {
        return SharedStack.get();
    }

    @AfterAll
    static void theAuditPasses() {
        assertAuditPasses(SharedStack.get());
    }

    static void assertAuditPasses(Stack stack) {
        Audit.Report report = Audit.run(stack, _ -> {});
        assertThat(report.passed()).as(report.toString()).isTrue();
    }

    String stocked(long units) {
        String name = SharedStack.unique("SKU");
        operator.putSku(name, "Kettle", PRICE);
        if (units > 0) {
            operator.adjustStock(name, units);
        }
        return name;
    }

    Api someone() {
        return stack.customer(SharedStack.unique("buyer"));
    }

    /** Places an order and gives its id once it is reserved. */
    String reserved(int units) {
        Api.Order order = customer.waiting(30).placeOrder(new Line(sku, units)).as(Api.Order.class);
        assertThat(order.status()).isEqualTo("RESERVED");
        return order.id();
    }

    Map<String, Object> orderBody(Object... moreFields) {
        Map<String, Object> body =
                new HashMap<>(
                        Map.of(
                                "items",
                                List.of(new Line(sku, 1)),
                                "shipTo",
                                Map.of("name", "A", "address", "B")));
        for (int i = 0; i < moreFields.length; i += 2) {
            body.put((String) moreFields[i], moreFields[i + 1]);
        }
        return body;
    }

    static Reply place(Api caller, Object body) {
        return caller.withKey(UUID.randomUUID().toString()).post("/orders", body);
    }

    Reply pay(String orderId, String reference, long amount) {
        return backEnd.post(
                "/orders/" + orderId + "/payments",
                Map.of("reference", reference, "amount", cny(amount)));
    }

    static Api.Money cny(long amount) {
        return new Api.Money(amount, "CNY");
    }

    JsonNode read(String orderId) {
        return operator.get("/orders/" + orderId).successful().json();
    }

    void awaitStatus(String orderId, String status) {
        await().ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(operator.order(orderId).status()).isEqualTo(status));
    }

    void awaitStock(long reserved, long sold) {
        await().ignoreExceptions()
                .untilAsserted(() ->
                        assertThat(operator.stock(sku))
                                .isEqualTo(
                                        new Stock(
                                                sku,
                                                STOCKED - reserved - sold,
                                                0,
                                                reserved,
                                                sold)));
    }

    Api atInstance(Api caller, int number) {
        return caller.movedTo(stack.instance(Service.ORDER_SERVICE, number).url());
    }

    long number(String query) {
        try (Connection connection = stack.mysql().admin().connect();
                Statement sql = connection.createStatement();
                ResultSet row = sql.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    void execute(String statement) {
        try (Connection connection = stack.mysql().admin().connect();
                Statement sql = connection.createStatement()) {
            sql.execute(statement);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static <T> List<T> concurrently(int count, IntFunction<T> task) {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            return IntStream.range(0, count)
                    .mapToObj(i -> CompletableFuture.supplyAsync(() -> task.apply(i), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        }
    }

    static void assertProblem(Reply reply, int status, String code) {
        assertThat(reply.status()).as(reply.toString()).isEqualTo(status);
        assertThat(reply.code()).as(reply.toString()).isEqualTo(code);
        assertThat(reply.header("Content-Type")).contains("application/problem+json");
    }
}
