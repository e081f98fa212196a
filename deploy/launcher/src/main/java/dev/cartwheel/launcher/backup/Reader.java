package dev.cartwheel.launcher.backup;

import dev.cartwheel.events.EventTypes;
import dev.cartwheel.events.TopicNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A consumer group of ours on one topic. Kafka cannot tell these: it does not know a group that has
 * yet to commit, nor that the webhooks' group has lost interest in a topic.
 *
 * @param sinceMs the time of the oldest record that it wants
 */
public record Reader(String group, String topic, long sinceMs) {
    /** Those that want every record. */
    public static final List<Reader> STANDING =
            List.of(
                    new Reader("inventory-service", TopicNames.ORDER_EVENTS, 0),
                    new Reader("order-service", TopicNames.INVENTORY_EVENTS, 0),
                    new Reader("order-arrivals", TopicNames.FLEET_EVENTS, 0),
                    new Reader("jt808-geofences", TopicNames.FLEET_REQUESTS, 0),
                    new Reader("jt808-tracks", TopicNames.TERMINAL_MESSAGES, 0));

    private static final String WEBHOOKS = "order-service-webhooks";

    static List<String> groups() {
        return Stream.concat(STANDING.stream().map(Reader::group), Stream.of(WEBHOOKS)).toList();
    }

    /**
     * @param webhookInterests the column {@code interests} of each subscription
     */
    static List<Reader> all(List<String> webhookInterests) throws IOException {
        var since = new HashMap<String, Long>();
        for (String interests : webhookInterests) {
            for (JsonNode interest : Archive.JSON.readTree(interests).required("all")) {
                for (String topic : EventTypes.topicsOf(interest.required("pattern").asString())) {
                    since.merge(topic, interest.required("sinceMs").asLong(), Math::min);
                }
            }
        }
        var all = new ArrayList<>(STANDING);
        since.forEach((topic, time) -> all.add(new Reader(WEBHOOKS, topic, time)));
        return all;
    }
}
