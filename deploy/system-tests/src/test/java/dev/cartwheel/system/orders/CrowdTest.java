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
    void sixThousandWhoWaitForAFrozenInventoryAreAllAnsweredAndExhaustNoHeap() {
        Instance orders = stack.instance(Service.ORDER_SERVICE, 1);
        Instance inventory = stack.instance(Service.INVENTORY_SERVICE, 1);
        Optional<Long> pid = orders.pid();
        List<Reply> replies;
        inventory.pause();
        try {
            replies =
                    concurrently(
                            6000,
                            n -> {
                                // Spread out, so that none finds the socket's backlog full.
                                LockSupport.parkNanos(Duration.ofMillis(2L * n).toNanos());
                                return atInstance(someone(), 1)
                                        .waiting(20)
                                        .placeOrder(new Line(sku, 1));
                            });
        } finally {
            inventory.resume();
        }

        assertThat(orders.pid()).isEqualTo(pid);
        assertThat(replies)
                .allMatch(
                        reply -> reply.status() == 201 || reply.header("Retry-After").isPresent());
        assertThat(replies).filteredOn(Reply::isSuccess).hasSizeGreaterThan(1000);
    }
}
