package dev.cartwheel.web.servlet;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.auth.Authenticator;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.web.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Locale;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Checks the token against the route's {@link Access}, before the body is read. */
final class AccessControl implements HandlerInterceptor {
    private static final String CALLER = Caller.class.getName();

    private final Authenticator authenticator;

    AccessControl(Authenticator authenticator) {
        this.authenticator = authenticator;
    }

    @Override
    public boolean preHandle(
            HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (!(handler instanceof HandlerMethod route)
                || route.hasMethodAnnotation(Public.class)
                || request.getMethod().equals("OPTIONS")) {
            return true;
        }
        Role needed =
                roleOf(route)
                        .orElseThrow(() -> new IllegalStateException(route + " has no @Access"));
        Caller caller =
                authenticator.authenticate(
                        request.getHeader(HttpHeaders.AUTHORIZATION),
                        request.getHeader(Caller.ON_BEHALF_OF_HEADER));
        if (!caller.role().includes(needed)) {
            throw new Problem(
                    403,
                    "forbidden",
                    "This needs the role " + needed.name().toLowerCase(Locale.ROOT));
        }
        request.setAttribute(CALLER, caller);
        return true;
    }

    static Optional<Role> roleOf(HandlerMethod route) {
        return Optional.ofNullable(route.getMethodAnnotation(Access.class))
                .or(() -> Optional.ofNullable(route.getBeanType().getAnnotation(Access.class)))
                .map(Access::value);
    }

    static Caller callerOf(HttpServletRequest request) {
        return (Caller)
                requireNonNull(request.getAttribute(CALLER), "A public route has no caller");
    }
}
