package dev.cartwheel.system;

import static dev.cartwheel.launcher.stack.Service.ORDER_SERVICE;
import static dev.cartwheel.system.SharedStack.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Api.Order;
import dev.cartwheel.launcher.stack.Home;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Site.Lifetime;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The commands that start and stop processes. */
class LifecycleTest {
    @Test
    void twoUpsAtOnceRestoreAStackOfWhichEveryProcessWasKilled() {
        Stack stack = SharedStack.get();
        var cli = new Cli(stack);
        String sku = unique("kettle");
        stack.operator().putSku(sku, "Kettle", 100);
        stack.operator().adjustStock(sku, 2);
        Api customer = stack.customer(unique("ann")).waiting(30);
        Order before = customer.placeOrder(new Line(sku, 1)).as(Order.class);
        var names = stack.running().stream().map(Daemon::name).toList();

        stack.running().forEach(Daemon::kill);
        var first = cli.start("up");
        var second = cli.start("up");
        first.join().success();
        second.join().success();

        assertThat((first.join().err() + second.join().err()).lines())
                .filteredOn(line -> line.endsWith("starting"))
                .hasSameSizeAs(names);
        assertThat(stack.running()).map(Daemon::name).isEqualTo(names);
        assertThat(customer.order(before.id()).status()).isEqualTo("RESERVED");
        assertThat(customer.placeOrder(new Line(sku, 1)).as(Order.class).status())
                .isEqualTo("RESERVED");
    }

    @Test
    void aTakenPortNamesTheProcessTheCauseAndTheLog() throws IOException {
        Stack stack = SharedStack.get();
        var cli = new Cli(stack);
        Daemon redis = stack.redis();
        cli.run("stop", "redis").success();

        try (var _ = new ServerSocket(redis.port(), 1, InetAddress.getLoopbackAddress())) {
            assertThat(cli.run("up").failure())
                    .contains(
                            "redis cannot start",
                            redis.port() + " is taken",
                            redis.log().toString());
        }

        cli.run("up").success();
        assertThat(redis.isReady()).isTrue();
    }

    @Test
    @EnabledOnOs(OS.LINUX) // Elsewhere 127.0.0.2 is not an address of the machine.
    void listenMovesTheGatewayAndTheTerminalPortAndNothingElse() {
        Stack stack = SharedStack.get();
        var orderService = stack.instance(ORDER_SERVICE, 1).pid();
        Stack moved = stack.with(plan -> plan.listeningOn("127.0.0.2"));

        String out = new Cli(stack).run("up", "--listen", "127.0.0.2").success();

        assertThat(out).contains("http://127.0.0.2:");
        assertThat(moved.api().get("/skus?limit=1").status()).isEqualTo(200);
        Sockets.assertAsDocumented(moved);
        assertThat(stack.instance(ORDER_SERVICE, 1).pid()).isEqualTo(orderService);
    }

    /** Only MySQL runs here, which spares a second whole stack. */
    @Test
    void downKeepsDataAndOnlyPurgeDeletesIt(@TempDir Path temp) throws SQLException {
        var stack =
                new Stack(
                        Home.at(temp.resolve("home")),
                        Plan.standard().withFreePorts(),
                        Lifetime.TIED);
        var cli = new Cli(stack);
        stack.mysql().start();
        var schema = stack.mysql().createSchema("kept");

        cli.run("down").success();
        assertThat(cli.run("status", "--json").success()).contains("\"processes\":[]");

        stack.mysql().start();
        try (var connection = schema.connect()) {
            assertThat(connection.getCatalog()).isEqualTo("kept");
        }

        cli.run("down", "--purge").success();
        assertThat(stack.home().root()).doesNotExist();
        assertThat(Loopback.isFree(stack.mysql().port())).isTrue();
    }
}
