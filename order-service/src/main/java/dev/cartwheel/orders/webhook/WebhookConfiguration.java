package dev.cartwheel.orders.webhook;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import dev.cartwheel.store.JsonColumn;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class WebhookConfiguration {
    @Bean
    ConfigurationCustomizer webhookColumns() {
        return mybatis ->
                mybatis.getTypeHandlerRegistry()
                        .register(Interests.class, new JsonColumn<>(Interests.class));
    }
}
