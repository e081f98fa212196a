package dev.cartwheel.gateway.admission;

import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayRuleManager;
import dev.cartwheel.traffic.LiveLimits;
import java.util.List;
import org.springframework.cloud.gateway.config.GatewayProperties;
import org.springframework.cloud.gateway.route.RouteDefinition;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

@Configuration(proxyBeanMethods = false)
class LimitsConfiguration {

    @Bean
    LiveLimits<Limits> liveLimits(Environment environment, GatewayProperties gateway) {
        List<RouteDefinition> routes = List.copyOf(gateway.getRoutes());
        return new LiveLimits<>(
                environment,
                Limits.PREFIX,
                Limits.class,
                limits -> GatewayRuleManager.loadRules(limits.rulesFor(routes)));
    }
}
