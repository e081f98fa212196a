package dev.cartwheel.gateway.forwarding;

import dev.cartwheel.runtime.Directory;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.cloud.gateway.config.GatewayProperties;
import org.springframework.cloud.gateway.route.RouteDefinition;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.HttpResources;

/** The services that the routes name. All are looked up at start, never on an event loop. */
@Component
public final class Upstreams {

    private final Map<String, Upstream> byName = new LinkedHashMap<>();

    Upstreams(GatewayProperties gateway, Directory directory, Pools pools) {
        for (RouteDefinition route : gateway.getRoutes()) {
            URI uri = route.getUri();
            if (uri == null || !"lb".equals(uri.getScheme()) || uri.getHost() == null) {
                throw new IllegalArgumentException(
                        "Route " + route.getId() + " must lead to lb://NAME");
            }
            byName.computeIfAbsent(
                    uri.getHost(), name -> new Upstream(name, directory.watch(name), pools));
        }
    }

    /** Whether to refuse a request because the service is flooded and has no connection free. */
    public boolean sheds(String service) {
        Upstream upstream = byName.get(service);
        return upstream != null && upstream.sheds();
    }

    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    /** The body of a GET that the gateway makes for itself; empty unless the status is 200. */
    public Mono<byte[]> fetch(String service, String path) {
        EventLoop loop = HttpResources.get().onServer(true).next();
        return get(service)
                .call(
                        loop,
                        client ->
                                client.get()
                                        .uri(path)
                                        .responseSingle((reply, body) ->
                                                reply.status().equals(HttpResponseStatus.OK)
                                                        ? body.asByteArray()
                                                        : Mono.empty()));
    }

    Upstream get(String service) {
        Upstream upstream = byName.get(service);
        if (upstream == null) {
            throw new IllegalStateException(
                    "A route to the new service " + service + " needs a restart");
        }
        return upstream;
    }
}
