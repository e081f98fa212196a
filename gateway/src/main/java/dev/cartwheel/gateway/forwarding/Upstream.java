package dev.cartwheel.gateway.forwarding;

import dev.cartwheel.web.Problem;
import io.netty.channel.EventLoop;
import io.netty.handler.timeout.ReadTimeoutException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.cloud.client.ServiceInstance;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import reactor.netty.http.client.HttpClient;
import reactor.netty.internal.shaded.reactor.pool.PoolAcquirePendingLimitException;
import reactor.netty.internal.shaded.reactor.pool.PoolAcquireTimeoutException;

/**
 * The instances of one service, taken in turn. A call moves on to the next only if it never had a
 * connection, so no request is ever delivered twice.
 */
final class Upstream {

    private record Known(List<ServiceInstance> listed, List<Instance> instances) {}

    private final String name;
    private final Supplier<List<ServiceInstance>> directory;
    private final Pools pools;
    private final AtomicInteger turn = new AtomicInteger();
    private volatile Known known = new Known(List.of(), List.of());

    Upstream(String name, Supplier<List<ServiceInstance>> directory, Pools pools) {
        this.name = name;
        this.directory = directory;
        this.pools = pools;
    }

    /** Runs {@code call} with a client for one instance. Network failures become problems. */
    <T> Mono<T> call(EventLoop loop, Function<HttpClient, Mono<T>> call) {
        List<Instance> instances = instances();
        return instances.isEmpty() ? Mono.error(unavailable()) : attempt(instances, loop, call);
    }

    private <T> Mono<T> attempt(
            List<Instance> untried, EventLoop loop, Function<HttpClient, Mono<T>> call) {
        Instance instance = choose(untried);
        return call.apply(instance.clientOn(loop))
                .onErrorResume(
                        failure -> {
                            if (isUnreachable(failure)) {
                                instance.rest(failure);
                            } else if (!isFull(failure)) {
                                return Mono.error(afterConnecting(failure));
                            }
                            List<Instance> others = new ArrayList<>(untried);
                            others.remove(instance);
                            if (others.isEmpty()) {
                                return Mono.error(isFull(failure) ? overloaded() : unavailable());
                            }
                            return attempt(others, loop, call);
                        });
    }

    /** A resting instance is the last choice, so one that is back serves at once if it is alone. */
    private Instance choose(List<Instance> instances) {
        int first = Math.floorMod(turn.getAndIncrement(), instances.size());
        for (int i = 0; i < instances.size(); i++) {
            Instance instance = instances.get((first + i) % instances.size());
            if (!instance.isResting()) {
                return instance;
            }
        }
        return instances.get(first);
    }

    @SuppressWarnings("ReferenceEquality") // The directory gives the same list until it changes.
    private List<Instance> instances() {
        List<ServiceInstance> listed = directory.get();
        Known current = known;
        if (current.listed() != listed) {
            current = new Known(listed, listed.stream().map(i -> new Instance(i, pools)).toList());
            known = current;
        }
        return current.instances();
    }

    private static boolean isUnreachable(Throwable failure) {
        return failure instanceof ConnectException
                || failure instanceof NoRouteToHostException
                || failure instanceof UnknownHostException;
    }

    private static boolean isFull(Throwable failure) {
        return failure instanceof PoolAcquirePendingLimitException
                || failure instanceof PoolAcquireTimeoutException;
    }

    private Throwable afterConnecting(Throwable failure) {
        String advice = "; the request may have taken effect, so repeat it with the same key";
        return switch (failure) {
            case ReadTimeoutException _ ->
                    new Problem(504, "service-timeout", name + " did not answer in time" + advice);
            case IOException _, AbortedException _ ->
                    new Problem(503, "service-interrupted", name + " broke off" + advice);
            default -> failure;
        };
    }

    private Problem unavailable() {
        return new Problem(
                503, "service-unavailable", "No instance of " + name + " can be reached");
    }

    private Problem overloaded() {
        return new Problem(503, "overloaded", "Too many requests are waiting for " + name);
    }
}
