package dev.cartwheel.gateway.forwarding;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.handler.timeout.ReadTimeoutException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;
import reactor.netty.channel.ChannelOperations;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.resources.LoopResources;

/**
 * Bounded connection pools, a set for each event loop. A request then stays on one thread from the
 * client's socket to the service's and back; with a shared pool most would change threads twice.
 */
@Component
final class Pools implements AutoCloseable {

    /** Below Tomcat's 60 s, so that a service never closes a connection as it is being reused. */
    private static final Duration MAX_IDLE = Duration.ofSeconds(20);

    private static final Duration MAX_WAIT = Duration.ofSeconds(2);

    private final Map<EventLoop, HttpClient> clients = new ConcurrentHashMap<>();
    private final ForwardingSettings settings;

    Pools(ForwardingSettings settings) {
        this.settings = settings;
    }

    HttpClient clientOn(EventLoop loop) {
        return clients.computeIfAbsent(loop, _ -> newClient());
    }

    int connectionsAnInstance() {
        return settings.connections();
    }

    @Override
    public void close() {
        clients.values().forEach(client -> client.configuration().connectionProvider().dispose());
    }

    private HttpClient newClient() {
        Duration timeout = settings.responseTimeout();
        Duration maxIdle = Collections.min(List.of(MAX_IDLE, timeout.dividedBy(2)));
        ConnectionProvider pool =
                ConnectionProvider.builder("services")
                        .maxConnections(shareOf(settings.connections()))
                        .pendingAcquireMaxCount(shareOf(settings.waiting()))
                        .pendingAcquireTimeout(MAX_WAIT)
                        .maxIdleTime(maxIdle)
                        .evictInBackground(maxIdle)
                        .disposeInactivePoolsInBackground(
                                Duration.ofMinutes(1), Duration.ofMinutes(5))
                        .lifo()
                        .build();
        return HttpClient.create(pool)
                .option(
                        ChannelOption.CONNECT_TIMEOUT_MILLIS,
                        (int) settings.connectTimeout().toMillis())
                .doOnChannelInit(
                        (_, channel, _) -> channel.pipeline().addFirst(new Silence(timeout)));
    }

    private static int shareOf(int total) {
        return Math.ceilDiv(total, LoopResources.DEFAULT_IO_WORKER_COUNT);
    }

    /** The response timeout as one timer a connection, which is cheaper than one a request. */
    private static final class Silence extends IdleStateHandler {

        Silence(Duration timeout) {
            super(0, 0, timeout.toMillis(), TimeUnit.MILLISECONDS);
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        protected void channelIdle(ChannelHandlerContext context, IdleStateEvent event) {
            if (ChannelOperations.get(context.channel()) != null) {
                context.fireExceptionCaught(ReadTimeoutException.INSTANCE);
            }
            context.close();
        }
    }
}
