package dev.cartwheel.gateway.admission;

import dev.cartwheel.auth.Authenticator;
import dev.cartwheel.auth.Caller;
import java.util.concurrent.CompletableFuture;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** The first filter of every route. Limits come after the token, as only it says who is calling. */
@Component
final class Admission implements GlobalFilter, Ordered {

    private final Authenticator authenticator;
    private final Throttle throttle;

    Admission(Authenticator authenticator, Throttle throttle) {
        this.throttle = throttle;
        this.authenticator = authenticator;
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Targets.check(exchange.getRequest().getURI());
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        HttpHeaders headers = exchange.getRequest().getHeaders();
        CompletableFuture<Caller> caller =
                authenticator.authenticateAsync(
                        headers.getFirst(HttpHeaders.AUTHORIZATION),
                        headers.getFirst(Caller.ON_BEHALF_OF_HEADER));
        if (caller.isDone()) {
            return admit(caller, route, exchange, chain);
        }
        return Mono.fromFuture(caller, true)
                .onErrorComplete()
                .then(Mono.defer(() -> admit(caller, route, exchange, chain)));
    }

    private Mono<Void> admit(
            CompletableFuture<Caller> checked,
            Route route,
            ServerWebExchange exchange,
            GatewayFilterChain chain) {
        if (checked.isCompletedExceptionally()) {
            return isPublic(route)
                    ? throttle.pass(route, null, exchange, chain)
                    : throttle.pass(null, null, exchange, _ -> Mono.error(checked.exceptionNow()));
        }
        return throttle.pass(route, checked.resultNow(), exchange, chain);
    }

    private static boolean isPublic(Route route) {
        return Boolean.parseBoolean(String.valueOf(route.getMetadata().get("public")));
    }
}
