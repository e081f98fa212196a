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
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.cloud.client.ServiceInstance;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import reactor.netty.http.client.HttpClient;
import reactor.netty.internal.shaded.reactor.pool.PoolAcquirePendingLimitException;
import reactor.netty.internal.shaded.reactor.pool.PoolAcquireTimeoutException;

/**
 * The instances of one service, taken in turn. A call moves on to the next if it never had a
 * connection. One that had is made again only if its caller allows it, and only once.
 */
final class Upstream {

    private record Known(List<ServiceInstance> listed, List<Instance> instances) {}

    private static final String ADVICE =
            "; the request may have taken effect, so repeat it with the same key";

    private final String name;
    private final Supplier<List<ServiceInstance>> directory;
    private final Pools pools;
    private final AtomicInteger turn = new AtomicInteger();
    private final Congestion congestion = new Congestion(System::nanoTime);
    private volatile Known known = new Known(List.of(), List.of());

    Upstream(String name, Supplier<List<ServiceInstance>> directory, Pools pools) {
        this.name = name;
        this.directory = directory;
        this.pools = pools;
    }

    /** Runs {@code call} with a client for one instance. Network failures become problems. */
    <T> Mono<T> call(EventLoop loop, Function<HttpClient, Mono<T>> call) {
        return call(loop, () -> false, call);
    }

    /**
     * @param mayRepeat asked when a connection breaks, as one to a stopping instance does
     */
    <T> Mono<T> call(
            EventLoop loop, BooleanSupplier mayRepeat, Function<HttpClient, Mono<T>> call) {
        List<Instance> instances = instances();
        return instances.isEmpty()
                ? Mono.error(unavailable())
                : congestion.counting(attempt(instances, loop, mayRepeat, call));
    }

    private <T> Mono<T> attempt(
            List<Instance> untried,
            EventLoop loop,
            BooleanSupplier mayRepeat,
            Function<HttpClient, Mono<T>> call) {
        Instance instance = choose(untried);
        return call.apply(instance.clientOn(loop))
                .onErrorResume(failure -> {
                    List<Instance> others = new ArrayList<>(untried);
                    others.remove(instance);
                    if (isUnreachable(failure)) {
                        instance.rest(failure);
                    } else if (!isFull(failure)) {
                        return isBrokenOff(failure) && !others.isEmpty() && mayRepeat.getAsBoolean()
                                ? repeat(others, loop, call)
                                : Mono.error(afterConnecting(failure));
                    }
                    if (others.isEmpty()) {
                        return Mono.error(isFull(failure) ? overloaded() : unavailable());
                    }
                    return attempt(others, loop, mayRepeat, call);
                });
    }

    /** If no other instance takes it, the client must still hear that the first may have. */
    private <T> Mono<T> repeat(
            List<Instance> others, EventLoop loop, Function<HttpClient, Mono<T>> call) {
        return attempt(others, loop, () -> false, call)
                .onErrorMap(
                        failure -> failure instanceof Problem problem && problem.status() == 503,
                        _ -> interrupted());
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

    private static boolean isBrokenOff(Throwable failure) {
        return failure instanceof IOException || failure instanceof AbortedException;
    }

    private Throwable afterConnecting(Throwable failure) {
        if (failure instanceof ReadTimeoutException) {
            return new Problem(504, "service-timeout", name + " did not answer in time" + ADVICE);
        }
        return isBrokenOff(failure) ? interrupted() : failure;
    }

    private Problem interrupted() {
        return new Problem(503, "service-interrupted", name + " broke off" + ADVICE);
    }

    private Problem unavailable() {
        return new Problem(
                503, "service-unavailable", "No instance of " + name + " can be reached");
    }

    boolean sheds() {
        return congestion.refuses(known.instances().size() * pools.connectionsAnInstance());
    }

    private Problem overloaded() {
        congestion.refused();
        return new Problem(503, "overloaded", "Too many requests are waiting for " + name);
    }
}
