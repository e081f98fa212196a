package dev.cartwheel.jt808.fleet.fence;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import dev.cartwheel.store.JsonColumn;
import org.apache.ibatis.type.TypeHandlerRegistry;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class FenceConfiguration {
    @Bean
    ConfigurationCustomizer fenceColumns() {
        return mybatis -> {
            TypeHandlerRegistry handlers = mybatis.getTypeHandlerRegistry();
            handlers.register(Definition.class, new JsonColumn<>(Definition.class));
            handlers.register(Watch.State.class, new JsonColumn<>(Watch.State.class));
        };
    }
}
