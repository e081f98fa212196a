package dev.cartwheel.gateway.admission;

import dev.cartwheel.auth.Authenticator;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.web.Problem;
import org.springframework.core.MethodParameter;
import org.springframework.core.task.VirtualThreadTaskExecutor;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.BindingContext;
import org.springframework.web.reactive.config.BlockingExecutionConfigurer;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.reactive.result.method.HandlerMethodArgumentResolver;
import org.springframework.web.reactive.result.method.annotation.ArgumentResolverConfigurer;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Supplies the caller to the few routes that the gateway serves itself. All are for operators. */
@Component
final class Operators implements HandlerMethodArgumentResolver, WebFluxConfigurer {
    private final Authenticator authenticator;

    Operators(Authenticator authenticator) {
        this.authenticator = authenticator;
    }

    @Override
    public void configureArgumentResolvers(ArgumentResolverConfigurer resolvers) {
        resolvers.addCustomResolver(this);
    }

    /** Those routes wait for Nacos and for other instances, which an event loop must not. */
    @Override
    public void configureBlockingExecution(BlockingExecutionConfigurer blocking) {
        blocking.setExecutor(new VirtualThreadTaskExecutor());
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Caller.class;
    }

    @Override
    public Mono<Object> resolveArgument(
            MethodParameter parameter, BindingContext binding, ServerWebExchange exchange) {
        String token = exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION);
        return Mono.fromFuture(authenticator.authenticateAsync(token, null), true)
                .map(caller -> {
                    if (!caller.role().includes(Role.OPERATOR)) {
                        throw new Problem(403, "forbidden", "This needs the role operator");
                    }
                    return caller;
                });
    }
}
