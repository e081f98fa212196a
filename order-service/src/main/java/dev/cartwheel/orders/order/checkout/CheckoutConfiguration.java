package dev.cartwheel.orders.order.checkout;

import dev.cartwheel.orders.order.Order;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.store.Committer;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.Verdict;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class CheckoutConfiguration {
    @Bean
    Committer<Placement, Verdict<Idempotent<Order>>> orderCommitter(
            OrderWriter writer, OrderSettings settings) {
        return new GroupCommit<>("order-writer", settings.groupCommit(), writer::write);
    }

    /** A writer of their own, so that waiting for a sale's rows holds up no ordinary order. */
    @Bean
    Committer<Placement, Verdict<Idempotent<Order>>> saleCommitter(
            OrderWriter writer, OrderSettings settings) {
        return new GroupCommit<>("sale-writer", settings.groupCommit(), writer::write);
    }
}
