package dev.cartwheel.runtime.observe;

import com.alibaba.cloud.nacos.NacosServiceManager;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Gives a process its {@link Tracing} and the timing of its requests. */
@AutoConfiguration
@EnableConfigurationProperties(OtlpSettings.class)
@Import(Requests.class)
public class ObserveConfiguration {
    @Bean
    Tracing tracing(
            OtlpSettings settings,
            @Value("${cartwheel.sentinel.name:${spring.application.name:cartwheel}}")
                    String serviceOrRole) {
        return new Tracing(settings, serviceOrRole);
    }

    @Bean
    @ConditionalOnBooleanProperty("spring.cloud.nacos.discovery.enabled")
    InitializingBean nacosGauge(NacosServiceManager nacos, MeterRegistry metrics) {
        return () ->
                AskedGauge.dependency(
                        metrics,
                        "nacos",
                        () -> nacos.getNamingService().getServerStatus().equals("UP"));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    static class WithServlets {
        @Bean
        ServletRequests servletRequests(Requests requests, Tracing tracing) {
            return new ServletRequests(requests, tracing);
        }
    }
}
