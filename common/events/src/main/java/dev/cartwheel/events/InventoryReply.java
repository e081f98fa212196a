package dev.cartwheel.events;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What inventory-service holds for an order.
 *
 * @param version the highest version of the order that it has acted on
 * @param shortSku the first item that was short, if it is rejected
 */
public record InventoryReply(
        @JsonFormat(shape = JsonFormat.Shape.STRING) long orderId,
        int version,
        Holding holding,
        @Nullable String shortSku)
        implements InventoryAnswer {
    public static final Map<Holding, EventType<InventoryReply>> TYPES =
            EventType.forEach(
                    Holding.values(),
                    TopicNames.INVENTORY_EVENTS,
                    "inventory",
                    InventoryReply.class);

    public InventoryReply {
        Rules.requireOrder(orderId, version);
        Rules.require(holding != null, "holding is required");
    }

    @Override
    public EventType<InventoryReply> type() {
        return requireNonNull(TYPES.get(holding));
    }

    @Override
    public String key() {
        return Long.toString(orderId);
    }

    @Override
    public String occurrence() {
        return Integer.toString(version);
    }
}
