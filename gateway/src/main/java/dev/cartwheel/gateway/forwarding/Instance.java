package dev.cartwheel.gateway.forwarding;

import io.netty.channel.EventLoop;
import io.netty.resolver.NoopAddressResolverGroup;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cloud.client.ServiceInstance;
import reactor.netty.http.client.HttpClient;
import reactor.netty.transport.AddressUtils;

/** One process of a service, and whether it has lately failed to take a connection. */
final class Instance {

    private static final Logger log = LoggerFactory.getLogger(Instance.class);

    private static final Duration REST = Duration.ofSeconds(2);

    private final Map<EventLoop, HttpClient> clients = new ConcurrentHashMap<>();
    private final String service;
    private final InetSocketAddress address;
    private final Pools pools;
    private volatile long restsUntilNanos = System.nanoTime();

    Instance(ServiceInstance listed, Pools pools) {
        this.service = listed.getServiceId();
        this.address = AddressUtils.createUnresolved(listed.getHost(), listed.getPort());
        this.pools = pools;
    }

    HttpClient clientOn(EventLoop loop) {
        return clients.computeIfAbsent(loop, this::newClient);
    }

    boolean isResting() {
        return restsUntilNanos - System.nanoTime() > 0;
    }

    void rest(Throwable cause) {
        if (!isResting()) {
            restsUntilNanos = System.nanoTime() + REST.toNanos();
            log.warn("{} at {} took no connection: {}", service, address, cause.getMessage());
        }
    }

    private HttpClient newClient(EventLoop loop) {
        HttpClient client = pools.clientOn(loop).remoteAddress(() -> address);
        // The DNS resolver opens sockets of its own, which a numeric address does not need.
        return address.isUnresolved() ? client : client.resolver(NoopAddressResolverGroup.INSTANCE);
    }
}
