package dev.cartwheel.gateway.admission;

import dev.cartwheel.web.Network;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;

/** Finds a client's address: the peer's, unless the peer is a proxy that the operator trusts. */
@Component
final class Proxies {
    private static final String SETTING = "cartwheel.clients.trusted-proxies";

    private final List<Network> trusted;

    Proxies(Environment environment) {
        this.trusted =
                Binder.get(environment)
                        .bind(SETTING, Bindable.listOf(String.class))
                        .orElseGet(List::of)
                        .stream()
                        .map(text -> Network.ofSetting(SETTING, text))
                        .toList();
    }

    /**
     * Each proxy appends its own peer, so what precedes the last stranger is that stranger's word.
     */
    @Nullable InetAddress clientOf(ServerHttpRequest request) {
        InetSocketAddress peer = request.getRemoteAddress();
        InetAddress client = peer == null ? null : peer.getAddress();
        if (client == null || !isTrusted(client)) {
            return client;
        }
        for (String hop : request.getHeaders().getValuesAsList("X-Forwarded-For").reversed()) {
            Network named = Network.parse(hop).orElse(null);
            if (named == null || !isTrusted(client)) {
                break;
            }
            client = named.base();
        }
        return client;
    }

    private boolean isTrusted(InetAddress address) {
        return trusted.stream().anyMatch(network -> network.contains(address));
    }
}
