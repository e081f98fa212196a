package dev.cartwheel.orders.order;

import dev.cartwheel.messaging.wakeup.Notifier;
import dev.cartwheel.messaging.wakeup.Wakeups;
import dev.cartwheel.store.Loops;
import dev.cartwheel.web.Prefer;
import java.time.Duration;
import java.util.Collection;
import org.springframework.stereotype.Component;

/** Lets requests wait for an order to change, on whichever instance it does. */
@Component
public final class OrderWatch {
    private static final Duration POLL = Duration.ofMillis(500);

    private final Notifier<Order> outcomes;
    private final Notifier<Integer> revisions;

    OrderWatch(Wakeups wakeups, Loops loops, Orders orders) {
        this.outcomes =
                new Notifier<>("order-outcomes", POLL, wakeups, loops, orders::findNotPending);
        this.revisions =
                new Notifier<>("order-revisions", POLL, wakeups, loops, orders::revisionsOf);
    }

    /** The order once it has left PENDING, or as it was if the caller's patience runs out. */
    public Order afterPending(Order order, Prefer prefer) {
        return order.head().status() == Status.PENDING
                ? outcomes.await(order.head().id(), prefer.waitFor()).orElse(order)
                : order;
    }

    boolean awaitChange(OrderHead seen, Duration patience) {
        return revisions
                .await(seen.id(), patience, revision -> revision > seen.revision())
                .isPresent();
    }

    /** Call after the commit that changed these. */
    public void changed(Collection<Long> ids) {
        outcomes.changed(ids);
        revisions.changed(ids);
    }
}
