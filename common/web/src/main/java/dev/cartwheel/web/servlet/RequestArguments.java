package dev.cartwheel.web.servlet;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.TraceContext;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** Lets a controller method ask, by type, for the parts of a request that all routes share. */
final class RequestArguments implements HandlerMethodArgumentResolver {
    static final Map<Class<?>, Function<HttpServletRequest, Object>> READERS =
            Map.of(
                    Caller.class,
                    AccessControl::callerOf,
                    IdempotencyKey.class,
                    request ->
                            IdempotencyKey.parse(
                                    AccessControl.callerOf(request).actor(),
                                    request.getHeader(IdempotencyKey.HEADER)),
                    Prefer.class,
                    request ->
                            Prefer.parse(
                                    String.join(
                                            ",",
                                            Collections.list(request.getHeaders(Prefer.HEADER)))),
                    PageRequest.class,
                    request ->
                            PageRequest.parse(
                                    request.getParameter("cursor"), request.getParameter("limit")),
                    TraceContext.class,
                    request -> TraceContext.parse(request.getHeader(TraceContext.HEADER)));

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return READERS.containsKey(parameter.getParameterType());
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return requireNonNull(READERS.get(parameter.getParameterType()))
                .apply((HttpServletRequest) request.getNativeRequest());
    }
}
