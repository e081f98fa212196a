package dev.cartwheel.events;

/** Cartwheel's Kafka topics. */
public final class TopicNames {
    public static final String ORDER_EVENTS = "order-events";
    public static final String INVENTORY_EVENTS = "inventory-events";
    public static final String FLEET_REQUESTS = "fleet-requests";
    public static final String FLEET_EVENTS = "fleet-events";
    public static final String TERMINAL_MESSAGES = "terminal-messages";

    private TopicNames() {}

    public static String deadLettersOf(String topic) {
        return topic + ".DLT";
    }
}
