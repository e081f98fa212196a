package dev.cartwheel.bench.orders;

import dev.cartwheel.orders.OrderService;
import dev.cartwheel.orders.order.checkout.OrderWriter;
import dev.cartwheel.store.Attempts;
import dev.cartwheel.store.Committer;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.boot.SpringApplication;
import org.springframework.context.annotation.Bean;

/**
 * order-service with one difference: each order is a transaction on its request's thread, or else a
 * {@link PollingRelay}.
 */
public final class PlainOrderService {

    /** Below the size of the pool, or background work would queue behind all the requests. */
    private static final int ORDERS_AT_ONCE = 32;

    public static void main(String[] args) {
        Class<?>[] sources =
                System.getenv("BENCH_POLLING_RELAY") == null
                        ? new Class<?>[] {
                            OrderService.class, PlainOrderService.class, SemaphoreSale.class
                        }
                        : new Class<?>[] {OrderService.class, PollingRelay.class};
        SpringApplication.run(sources, args);
    }

    /**
     * Fails the start if there is no such bean, so this can never measure group commit unawares.
     */
    @Bean
    static BeanFactoryPostProcessor withoutGroupCommit() {
        return beans ->
                ((AbstractBeanDefinition) beans.getBeanDefinition("orderCommitter"))
                        .setInstanceSupplier(
                                () -> oneByOne(beans.getBean(OrderWriter.class)::write));
    }

    private static <I, O> Committer<I, O> oneByOne(Function<List<I>, List<O>> transaction) {
        var connections = new Semaphore(ORDERS_AT_ONCE, true);
        return order -> {
            connections.acquireUninterruptibly();
            try {
                return Attempts.winningRaces(() -> transaction.apply(List.of(order))).getFirst();
            } finally {
                connections.release();
            }
        };
    }
}
