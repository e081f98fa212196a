package dev.cartwheel.traffic.servlet;

import static java.util.Objects.requireNonNull;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowArgument;
import dev.cartwheel.traffic.Blocks;
import dev.cartwheel.traffic.rules.Gate;
import dev.cartwheel.traffic.rules.Switches;
import dev.cartwheel.traffic.rules.Visitor;
import dev.cartwheel.web.PageRequest;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * How one route is put to Sentinel.
 *
 * @param hot the position of the {@link Hot} argument, or -1
 */
record Guard(String resource, EntryType type, int hot, @Nullable Method blockHandler) {
    /** A route's {@link SentinelResource}. A paged list that has none counts as {@code lists}. */
    static Optional<Guard> of(Method route) {
        SentinelResource declared = route.getAnnotation(SentinelResource.class);
        List<Class<?>> parameters = List.of(route.getParameterTypes());
        if (declared == null) {
            return parameters.contains(PageRequest.class)
                    ? Optional.of(new Guard(Switches.LISTS, EntryType.IN, -1, null))
                    : Optional.empty();
        }
        if (declared.value().isEmpty()
                || declared.blockHandlerClass().length > 0
                || !(declared.fallback() + declared.defaultFallback()).isEmpty()) {
            throw new IllegalStateException(
                    route
                            + " must name its resource, and can have only a block handler in its own class");
        }
        int hot =
                IntStream.range(0, parameters.size())
                        .filter(i -> route.getParameters()[i].isAnnotationPresent(Hot.class))
                        .findFirst()
                        .orElse(-1);
        return Optional.of(
                new Guard(
                        declared.value(),
                        declared.entryType(),
                        hot,
                        blockHandler(route, declared.blockHandler())));
    }

    /** As with Sentinel's aspect, it takes the route's arguments and then the exception. */
    private static @Nullable Method blockHandler(Method route, String name) {
        if (name.isEmpty()) {
            return null;
        }
        Class<?>[] parameters =
                Arrays.copyOf(route.getParameterTypes(), route.getParameterCount() + 1);
        parameters[route.getParameterCount()] = BlockException.class;
        Method handler = ReflectionUtils.findMethod(route.getDeclaringClass(), name, parameters);
        if (handler == null) {
            throw new IllegalStateException(route + " has no block handler " + name);
        }
        ReflectionUtils.makeAccessible(handler);
        return handler;
    }

    @Nullable Object run(
            Gate gate,
            Visitor visitor,
            Object bean,
            @Nullable Object[] arguments,
            Callable<@Nullable Object> route)
            throws Exception {
        Entry entry;
        try {
            entry =
                    gate.enter(
                            resource,
                            type,
                            visitor,
                            hot < 0
                                    ? new Object[0]
                                    : new Object[] {hotValue(requireNonNull(arguments[hot]))});
        } catch (BlockException block) {
            if (blockHandler == null) {
                throw Blocks.problem(block);
            }
            @Nullable Object[] withBlock = Arrays.copyOf(arguments, arguments.length + 1);
            withBlock[arguments.length] = block;
            return ReflectionUtils.invokeMethod(blockHandler, bean, withBlock);
        }
        try {
            return route.call();
        } catch (Exception failure) {
            Blocks.countIfFault(entry, failure);
            throw failure;
        } finally {
            entry.exit();
        }
    }

    private static Object hotValue(Object argument) {
        return switch (argument) {
            case ParamFlowArgument body -> hotValue(body.paramFlowKey());
            case List<?> values -> values.stream().map(Guard::hotValue).toList();
            default -> Gate.keyOf(argument.toString());
        };
    }
}
