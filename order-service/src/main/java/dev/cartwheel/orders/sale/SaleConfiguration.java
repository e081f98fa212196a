package dev.cartwheel.orders.sale;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import dev.cartwheel.store.JsonColumn;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class SaleConfiguration {
    @Bean
    ConfigurationCustomizer saleColumns() {
        return mybatis ->
                mybatis.getTypeHandlerRegistry()
                        .register(Terms.class, new JsonColumn<>(Terms.class));
    }
}
