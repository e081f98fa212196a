package dev.cartwheel.orders.order;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import dev.cartwheel.messaging.wakeup.Notifier;
import dev.cartwheel.messaging.wakeup.Wakeups;
import dev.cartwheel.store.Committer;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.JsonColumn;
import dev.cartwheel.store.Loops;
import java.time.Duration;
import org.apache.ibatis.type.TypeHandlerRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class OrderConfiguration {
    @Bean
    Committer<Placement, Idempotent<Order>> orderCommitter(
            OrderWriter writer, OrderSettings settings) {
        return new GroupCommit<>("order-writer", settings.groupCommit(), writer::write);
    }

    @Bean
    Notifier<Order> orderOutcomes(Wakeups wakeups, Loops loops, Orders orders) {
        return new Notifier<>(
                "orders", Duration.ofMillis(500), wakeups, loops, orders::findNotPending);
    }

    @Bean
    ConfigurationCustomizer orderColumns() {
        return mybatis -> {
            TypeHandlerRegistry handlers = mybatis.getTypeHandlerRegistry();
            handlers.register(ShipTo.class, new JsonColumn<>(ShipTo.class));
            handlers.register(Charges.class, new JsonColumn<>(Charges.class));
            handlers.register(Timeline.class, new JsonColumn<>(Timeline.class));
        };
    }
}
