package dev.cartwheel.jt808.fleet.track;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import dev.cartwheel.store.JsonColumn;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class TrackColumns {
    @Bean
    ConfigurationCustomizer fixColumn() {
        return mybatis ->
                mybatis.getTypeHandlerRegistry()
                        .register(Head.Fix.class, new JsonColumn<>(Head.Fix.class));
    }
}
