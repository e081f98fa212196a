package dev.cartwheel.events;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a webhook can subscribe to: a type, a family such as {@code order.*}, or {@code *}. Records
 * are matched by their headers alone, so a wildcard also takes types that are not listed here.
 */
public final class EventTypes {
    public static final String DEAD_LETTER = "dead-letter.parked";

    public static final List<String> DEAD_LETTER_TOPICS =
            TopicNames.ALL.stream().map(TopicNames::deadLettersOf).toList();

    private record Source(List<String> topics, List<String> types) {
        Source(String topic, String... types) {
            this(List.of(topic), List.of(types));
        }
    }

    /** To offer another type, add its name to the topic that carries it. */
    private static final List<Source> SOURCES =
            List.of(
                    new Source(
                            TopicNames.ORDER_EVENTS,
                            "order.created",
                            "order.paid",
                            "order.cancelled",
                            "order.expired",
                            "order.shipped",
                            "order.arrived",
                            "order.delivered",
                            "payment.completed",
                            "refund.requested",
                            "refund.settled",
                            "sale.scheduled",
                            "sale.closed"),
                    new Source(
                            TopicNames.INVENTORY_EVENTS,
                            "inventory.reserved",
                            "inventory.rejected",
                            "inventory.released",
                            "inventory.sold",
                            "inventory.earmarked",
                            "inventory.earmark-refused",
                            "inventory.earmark-closed"),
                    new Source(
                            TopicNames.FLEET_EVENTS,
                            "terminal.came-online",
                            "terminal.went-offline",
                            "terminal.overspeed-started",
                            "terminal.overspeed-ended",
                            "geofence.entered",
                            "geofence.left"),
                    new Source(DEAD_LETTER_TOPICS, List.of(DEAD_LETTER)));

    /** Order states with no event of their own, which would cost every order another record. */
    private static final Map<String, String> ANNOUNCED_AS =
            Map.of("order.reserved", "inventory.reserved", "order.rejected", "inventory.rejected");

    private static final List<String> KNOWN =
            SOURCES.stream().flatMap(source -> source.types().stream()).toList();

    private static final Pattern WILDCARD = Pattern.compile("([a-z-]+\\.)?\\*");

    private EventTypes() {}

    public static boolean matches(String pattern, String type) {
        return pattern.endsWith("*")
                ? type.regionMatches(0, pattern, 0, pattern.length() - 1)
                : type.equals(pattern);
    }

    /** The topics on which events that match can appear. */
    public static List<String> topicsOf(String pattern) {
        return SOURCES.stream()
                .filter(source -> source.types().stream().anyMatch(type -> matches(pattern, type)))
                .flatMap(source -> source.topics().stream())
                .toList();
    }

    /** Why this cannot be subscribed to, if it cannot. */
    public static Optional<String> objectionTo(String pattern) {
        if (KNOWN.contains(pattern)
                || (WILDCARD.matcher(pattern).matches() && !topicsOf(pattern).isEmpty())) {
            return Optional.empty();
        }
        String other = ANNOUNCED_AS.get(pattern);
        return Optional.of(
                other != null
                        ? "is not published; subscribe to " + other + ", which names the order"
                        : "is not a known type. Use *, a family such as order.*, or one of: "
                                + String.join(", ", KNOWN));
    }
}
