package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.api.Api.Line;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Service;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CrowdTest extends ShopTest {
    @Test
    void fourThousandWhoWouldWaitForAFrozenInventoryExhaustNoHeapAndKeepNobodyOut() {
        Instance orders = stack.instance(Service.ORDER_SERVICE, 1);
        Instance inventory = stack.instance(Service.INVENTORY_SERVICE, 1);
        Optional<Long> pid = orders.pid();
        stack.instance(Service.ORDER_SERVICE, 2).stop();
        List<Reply> replies;
        inventory.pause();
        try {
            replies =
                    concurrently(
                            4000,
                            n -> {
                                // At a rate that the shop can take, so that only their waiting
                                // could fill it.
                                LockSupport.parkNanos(Duration.ofMillis(7L * n).toNanos());
                                return someone().waiting(30).placeOrder(new Line(sku, 1));
                            });
        } finally {
            inventory.resume();
        }

        assertThat(orders.pid()).isEqualTo(pid);
        assertThat(replies)
                .allMatch(
                        reply -> reply.status() == 201 || reply.header("Retry-After").isPresent());
        assertThat(replies)
                .filteredOn(Reply::isSuccess)
                .as("more than could wait at once")
                .hasSizeGreaterThan(2000);
    }
}
