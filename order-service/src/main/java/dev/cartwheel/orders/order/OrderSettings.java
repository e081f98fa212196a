package dev.cartwheel.orders.order;

import dev.cartwheel.store.GroupCommit;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code cartwheel.orders}.
 *
 * @param maxUnpaid PENDING and RESERVED orders that one customer may have
 * @param payWindow the default, and the longest that a customer may ask for
 * @param maxPayWindow the longest that a shop's back end may ask for
 * @param redriveAfter how long inventory-service may take to answer before it is asked again
 * @param maxPendingAge when an order that inventory-service never answered is cancelled
 */
@ConfigurationProperties("cartwheel.orders")
public record OrderSettings(
        @DefaultValue("100") int maxLines,
        @DefaultValue("1000") int maxUnitsPerLine,
        @DefaultValue("50") int maxUnpaid,
        @DefaultValue("15m") Duration payWindow,
        @DefaultValue("30d") Duration maxPayWindow,
        @DefaultValue("15s") Duration redriveAfter,
        @DefaultValue("1h") Duration maxPendingAge,
        @DefaultValue GroupCommit.Limits groupCommit) {}
