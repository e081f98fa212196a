package dev.cartwheel.traffic.servlet;

import dev.cartwheel.traffic.TrafficConfiguration;
import dev.cartwheel.traffic.rules.Gate;
import dev.cartwheel.traffic.rules.Host;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.webmvc.autoconfigure.WebMvcRegistrations;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Gives a servlet service traffic control. Its jar must hold {@code traffic-baseline.json}. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@Import(TrafficConfiguration.class)
public class ServletTrafficConfiguration {
    /** Keeps the adapter from being a bean twice: Spring MVC makes it one. */
    record Registrations(GuardedRoutes routes) implements WebMvcRegistrations {
        @Override
        public RequestMappingHandlerAdapter getRequestMappingHandlerAdapter() {
            return routes;
        }
    }

    @Bean
    Registrations guardedRoutes(Gate gate) {
        return new Registrations(new GuardedRoutes(gate));
    }

    @Bean
    Host host(Registrations guarded) {
        return new Host(false, guarded.routes()::resources);
    }

    @Bean
    SmartInitializingSingleton findGuardedRoutes(
            Registrations guarded,
            @Qualifier("requestMappingHandlerMapping") RequestMappingHandlerMapping routes) {
        return () -> guarded.routes().find(routes);
    }
}
