package dev.cartwheel.events;

import java.util.List;

/** Cartwheel's Kafka topics. */
public final class TopicNames {
    public static final String ORDER_EVENTS = "order-events";
    public static final String INVENTORY_EVENTS = "inventory-events";
    public static final String FLEET_REQUESTS = "fleet-requests";
    public static final String FLEET_EVENTS = "fleet-events";
    public static final String TERMINAL_MESSAGES = "terminal-messages";

    /** Without their dead-letter topics. */
    public static final List<String> ALL =
            List.of(
                    ORDER_EVENTS,
                    INVENTORY_EVENTS,
                    FLEET_REQUESTS,
                    FLEET_EVENTS,
                    TERMINAL_MESSAGES);

    private TopicNames() {}

    public static String deadLettersOf(String topic) {
        return topic + ".DLT";
    }
}
