package dev.cartwheel.bench.gateway;

import com.alibaba.csp.sentinel.adapter.gateway.common.SentinelGatewayConstants;
import com.alibaba.csp.sentinel.adapter.gateway.common.api.ApiDefinition;
import com.alibaba.csp.sentinel.adapter.gateway.common.api.ApiPathPredicateItem;
import com.alibaba.csp.sentinel.adapter.gateway.common.api.GatewayApiDefinitionManager;
import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayRuleManager;
import com.alibaba.csp.sentinel.adapter.gateway.sc.SentinelGatewayFilter;
import com.alibaba.csp.sentinel.adapter.gateway.sc.ServerWebExchangeItemParser;
import com.alibaba.csp.sentinel.adapter.gateway.sc.exception.SentinelGatewayBlockExceptionHandler;
import dev.cartwheel.gateway.admission.Limits;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cloud.gateway.config.GatewayProperties;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpMethod;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.oauth2.jwt.NimbusReactiveJwtDecoder;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.context.NoOpServerSecurityContextRepository;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;

/**
 * Our routes, discovery and Sentinel rules behind the filters that Spring and Sentinel ship. What
 * an API with bearer tokens has no use for is switched off, as a careful team would.
 */
@SpringBootApplication(proxyBeanMethods = false)
public class StockGateway {

    public static void main(String[] args) {
        SpringApplication.run(StockGateway.class, args);
    }

    @Bean
    SecurityWebFilterChain tokens(
            ServerHttpSecurity http, @Value("${cartwheel.auth.key}") String key) {
        var secret = new SecretKeySpec(Base64.getDecoder().decode(key), "HmacSHA256");
        var decoder = NimbusReactiveJwtDecoder.withSecretKey(secret).build();
        return http.csrf(ServerHttpSecurity.CsrfSpec::disable)
                .logout(ServerHttpSecurity.LogoutSpec::disable)
                .headers(ServerHttpSecurity.HeaderSpec::disable)
                .requestCache(ServerHttpSecurity.RequestCacheSpec::disable)
                .securityContextRepository(NoOpServerSecurityContextRepository.getInstance())
                .authorizeExchange(paths ->
                        paths.pathMatchers(HttpMethod.GET, "/api/v1/skus/**", "/actuator/**")
                                .permitAll()
                                .anyExchange()
                                .authenticated())
                .oauth2ResourceServer(server -> server.jwt(jwt -> jwt.jwtDecoder(decoder)))
                .build();
    }

    /** Runs after Spring Security's chain, and tells Sentinel whose request this is. */
    @Bean
    WebFilter customer() {
        return (exchange, chain) ->
                exchange.<JwtAuthenticationToken>getPrincipal()
                        .filter(token ->
                                List.of("customer").equals(token.getTokenAttributes().get("roles")))
                        .doOnNext(token ->
                                exchange.getAttributes().put(Limits.CUSTOMER, token.getName()))
                        .then(chain.filter(exchange));
    }

    @Bean
    GlobalFilter limits(Environment environment, GatewayProperties gateway) {
        var wholeApi =
                new ApiPathPredicateItem()
                        .setPattern("/api/v1/**")
                        .setMatchStrategy(SentinelGatewayConstants.URL_MATCH_STRATEGY_PREFIX);
        GatewayApiDefinitionManager.loadApiDefinitions(
                Set.of(new ApiDefinition(Limits.CUSTOMER).setPredicateItems(Set.of(wholeApi))));
        Limits limits = Binder.get(environment).bindOrCreate(Limits.PREFIX, Limits.class);
        GatewayRuleManager.loadRules(limits.rulesFor(gateway.getRoutes()));
        return new SentinelGatewayFilter(
                new ServerWebExchangeItemParser() {
                    @Override
                    public @Nullable String getHeader(ServerWebExchange exchange, String name) {
                        return exchange.getAttribute(name);
                    }
                });
    }

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    SentinelGatewayBlockExceptionHandler blocks(ServerCodecConfigurer codecs) {
        return new SentinelGatewayBlockExceptionHandler(List.of(), codecs);
    }
}
