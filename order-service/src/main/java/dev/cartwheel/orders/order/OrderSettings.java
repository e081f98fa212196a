package dev.cartwheel.orders.order;

import dev.cartwheel.store.GroupCommit;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code cartwheel.orders}.
 *
 * @param payWindow the default, and the longest that a customer may ask for
 * @param maxPayWindow the longest that a shop's back end may ask for
 * @param redriveAfter how long inventory-service may take to answer before it is asked again
 */
@ConfigurationProperties("cartwheel.orders")
public record OrderSettings(
        @DefaultValue("100") int maxLines,
        @DefaultValue("1000") int maxUnitsPerLine,
        @DefaultValue("15m") Duration payWindow,
        @DefaultValue("30d") Duration maxPayWindow,
        @DefaultValue("15s") Duration redriveAfter,
        @DefaultValue GroupCommit.Limits groupCommit) {}
