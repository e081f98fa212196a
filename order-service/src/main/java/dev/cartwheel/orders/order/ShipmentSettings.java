package dev.cartwheel.orders.order;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code cartwheel.shipments}.
 *
 * @param trackingWindow how long after shipping the vehicle is shown
 * @param arrivalWindow how long after shipping an arrival is recorded
 */
@ConfigurationProperties("cartwheel.shipments")
public record ShipmentSettings(
        @DefaultValue("150") double arrivalRadiusM,
        @DefaultValue("12h") Duration trackingWindow,
        @DefaultValue("7d") Duration arrivalWindow) {
    public ShipmentSettings {
        if (!(arrivalRadiusM >= 1 && arrivalRadiusM <= 10_000) || !arrivalWindow.isPositive()) {
            throw new IllegalArgumentException(
                    "arrival-radius-m must be from 1 to 10000, and arrival-window positive");
        }
    }
}
