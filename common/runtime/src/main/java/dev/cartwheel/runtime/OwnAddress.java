package dev.cartwheel.runtime;

import java.util.Set;
import org.springframework.cloud.commons.util.InetUtils;

/** A process announces the address that it listens on, which a wildcard does not tell. */
public final class OwnAddress {
    private static final Set<String> EVERY_INTERFACE = Set.of("0.0.0.0", "::");

    private final InetUtils network;

    OwnAddress(InetUtils network) {
        this.network = network;
    }

    public String reachable(String bound) {
        return EVERY_INTERFACE.contains(bound)
                ? network.findFirstNonLoopbackHostInfo().getIpAddress()
                : bound;
    }
}
