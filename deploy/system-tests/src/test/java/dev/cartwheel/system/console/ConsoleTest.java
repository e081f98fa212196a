package dev.cartwheel.system.console;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.Route;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.system.SharedStack;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;

/** What the console's tests share. */
abstract class ConsoleTest {
    /** Parsed as HTML, this would make an element and run a script. */
    static final String MARKUP = "<img src=x onerror=a()><b>粗";

    static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final AtomicLong NUMBERS = new AtomicLong(15_700_000_000L);

    final Stack stack = SharedStack.get();
    final Api operator = stack.operator();
    private final List<AutoCloseable> opened = new ArrayList<>();

    @AfterEach
    void closeEverything() {
        assertAll(opened.stream().map(each -> each::close));
    }

    Tab tab(String locale, int width) {
        var tab = new Tab(stack, locale, width);
        opened.add(tab);
        return tab;
    }

    Tab asOperator(String page) {
        Tab tab = tab("en-GB", 1280).signIn(stack.token("olga", Role.OPERATOR));
        tab.go(page);
        return tab;
    }

    /** A new SKU at ¥19.99, with markup for a name. */
    String stocked(int units) {
        String sku = SharedStack.unique("kettle");
        operator.putSku(sku, MARKUP, 1999);
        operator.adjustStock(sku, units);
        return sku;
    }

    String reservedOrder(String customer, String sku) {
        return stack.customer(customer)
                .waiting(30)
                .placeOrder(new Api.Line(sku, 1))
                .as(Api.Order.class)
                .id();
    }

    /** A van that is online and drives north from {@link Plan#HOME}, with markup for a plate. */
    SimulatedTerminal van() {
        long number = NUMBERS.incrementAndGet();
        operator.put("/terminals/" + number, Map.of("plate", MARKUP)).successful();
        SimulatedFleet fleet =
                Plan.forGateway(
                                new InetSocketAddress(
                                        InetAddress.ofLiteral(Loopback.HOST),
                                        stack.plan().ports().terminals()))
                        .firstNumber(number)
                        .terminals(1)
                        .reportEvery(Duration.ofMillis(250))
                        .routes(_ ->
                                Route.through(
                                        40,
                                        Plan.HOME,
                                        new Route.Waypoint(30.4, Plan.HOME.longitude())))
                        .start();
        opened.add(fleet);
        await().atMost(PATIENCE)
                .until(() -> operator.get("/terminals/" + number).json().has("position"));
        return fleet.terminals().getFirst();
    }
}
