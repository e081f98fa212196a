package dev.cartwheel.events;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** What inventory-service has set aside for a version of a flash sale. */
public record EarmarkReply(String saleId, int version, Outcome outcome) implements InventoryAnswer {
    public enum Outcome {
        EARMARKED,
        EARMARK_REFUSED,
        EARMARK_CLOSED
    }

    public static final Map<Outcome, EventType<EarmarkReply>> TYPES =
            EventType.forEach(
                    Outcome.values(), TopicNames.INVENTORY_EVENTS, "inventory", EarmarkReply.class);

    public EarmarkReply {
        Rules.requireSale(saleId, version);
        Rules.require(outcome != null, "outcome is required");
    }

    @Override
    public EventType<EarmarkReply> type() {
        return requireNonNull(TYPES.get(outcome));
    }

    @Override
    public String key() {
        return saleId;
    }

    @Override
    public String occurrence() {
        return Integer.toString(version);
    }
}
