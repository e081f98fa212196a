package dev.cartwheel.orders.order;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import dev.cartwheel.store.JsonColumn;
import org.apache.ibatis.type.TypeHandlerRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class OrderConfiguration {

    @Bean
    ConfigurationCustomizer orderColumns() {
        return mybatis -> {
            TypeHandlerRegistry handlers = mybatis.getTypeHandlerRegistry();
            handlers.register(ShipTo.class, new JsonColumn<>(ShipTo.class));
            handlers.register(Shipment.class, new JsonColumn<>(Shipment.class));
            handlers.register(Charges.class, new JsonColumn<>(Charges.class));
            handlers.register(Timeline.class, new JsonColumn<>(Timeline.class));
        };
    }
}
