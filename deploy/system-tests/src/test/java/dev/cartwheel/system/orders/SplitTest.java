package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.system.SharedStack;
import dev.cartwheel.system.Sockets;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;

class SplitTest extends SaleSupport {
    @Override
    Stack stack() {
        Stack split = SharedStack.get().with(Plan::split);
        split.up(_ -> {});
        return split;
    }

    @Test
    void withRolesApartAFrozenSaleLeavesOrdinaryOrdersAloneAndTheFleetIsServed() {
        open(2, 1);
        Reply won = buy(customer.waiting(30), "k", ticketOf(customer), 1);
        assertThat(won.as(Api.Order.class).status()).isEqualTo("RESERVED");

        Daemon sales = stack.instance(Service.SALE_SERVICE, 1);
        sales.pause();
        CompletableFuture<Reply> stuck =
                CompletableFuture.supplyAsync(() -> ticket(someone()), Thread::startVirtualThread);
        try {
            concurrently(40, _ -> reserved(1));
            assertThat(stuck).isNotDone();
        } finally {
            sales.resume();
        }
        assertThat(stuck.join().status()).isEqualTo(201);

        assertThat(operator.get("/terminals").status()).isEqualTo(200);
        assertThat(
                        operator.movedTo(stack.instance(Service.JT808_GATEWAY, 1).url())
                                .get("/terminals")
                                .status())
                .isEqualTo(404);
        if (OS.LINUX.isCurrentOs()) Sockets.assertAsDocumented(stack);
    }
}
