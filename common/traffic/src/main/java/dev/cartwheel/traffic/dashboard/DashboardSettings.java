package dev.cartwheel.traffic.dashboard;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * @param dashboard its {@code host:port}
 * @param address where the command port listens
 */
@ConfigurationProperties("cartwheel.sentinel")
public record DashboardSettings(
        String dashboard,
        @DefaultValue("127.0.0.1") String address,
        @DefaultValue("8719") int port) {}
