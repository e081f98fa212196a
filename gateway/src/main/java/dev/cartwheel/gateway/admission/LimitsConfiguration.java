package dev.cartwheel.gateway.admission;

import dev.cartwheel.traffic.LiveLimits;
import dev.cartwheel.traffic.TrafficConfiguration;
import dev.cartwheel.traffic.rules.Host;
import dev.cartwheel.traffic.rules.RuleBook;
import java.util.List;
import org.springframework.cloud.gateway.config.GatewayProperties;
import org.springframework.cloud.gateway.route.RouteDefinition;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

@Configuration(proxyBeanMethods = false)
@Import(TrafficConfiguration.class)
class LimitsConfiguration {
    @Bean
    Host host(ApiGroups groups) {
        return new Host(true, groups::resources);
    }

    @Bean
    LiveLimits<Limits> liveLimits(
            Environment environment, GatewayProperties gateway, RuleBook book) {
        List<RouteDefinition> routes = List.copyOf(gateway.getRoutes());
        return new LiveLimits<>(
                environment,
                Limits.PREFIX,
                Limits.class,
                limits -> book.setBaseline(GatewayRules.ID, limits.rulesFor(routes)));
    }
}
