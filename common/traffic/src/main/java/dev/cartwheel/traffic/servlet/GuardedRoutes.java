package dev.cartwheel.traffic.servlet;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.traffic.rules.Gate;
import dev.cartwheel.traffic.rules.Visitor;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.ServletInvocableHandlerMethod;

/**
 * Honours {@code @SentinelResource} on routes at the point where Spring calls them. Unlike
 * Sentinel's aspect it needs no proxy, and looks nothing up by reflection for each request.
 */
final class GuardedRoutes extends RequestMappingHandlerAdapter {
    private static final Visitor CALLER =
            new Visitor() {
                @Override
                public @Nullable String name() {
                    return caller().map(Caller::actor).orElse(null);
                }

                @Override
                public @Nullable String subject() {
                    return caller().map(Caller::subject).orElse(null);
                }

                private Optional<Caller> caller() {
                    return Optional.ofNullable(
                            (Caller)
                                    RequestContextHolder.currentRequestAttributes()
                                            .getAttribute(
                                                    Caller.class.getName(),
                                                    RequestAttributes.SCOPE_REQUEST));
                }
            };

    private final Gate gate;
    private volatile Map<Method, Guard> guards = Map.of();

    GuardedRoutes(Gate gate) {
        this.gate = gate;
    }

    /** Operators need the routes under /admin most when everything else is refused. */
    void find(RequestMappingHandlerMapping routes) {
        Map<Method, Guard> found = new HashMap<>();
        routes.getHandlerMethods()
                .forEach((mapping, route) -> {
                    if (mapping.getPatternValues().stream()
                            .noneMatch(path -> path.startsWith("/api/v1/admin/"))) {
                        Guard.of(route.getMethod())
                                .ifPresent(guard -> found.put(route.getMethod(), guard));
                    }
                });
        guards = found;
    }

    Set<String> resources() {
        return guards.values().stream().map(Guard::resource).collect(Collectors.toSet());
    }

    @Override
    protected ServletInvocableHandlerMethod createInvocableHandlerMethod(HandlerMethod route) {
        Guard guard = guards.get(route.getMethod());
        if (guard == null) {
            return super.createInvocableHandlerMethod(route);
        }
        return new ServletInvocableHandlerMethod(route) {
            @Override
            protected @Nullable Object doInvoke(@Nullable Object... arguments) throws Exception {
                return guard.run(
                        gate, CALLER, getBean(), arguments, () -> super.doInvoke(arguments));
            }
        };
    }
}
