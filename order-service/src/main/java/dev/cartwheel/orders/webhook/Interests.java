package dev.cartwheel.orders.webhook;

import static java.util.stream.Collectors.toMap;

import dev.cartwheel.events.EventTypes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a subscription wants.
 *
 * @param patterns as the operator gave them
 * @param all those and any earlier ones that they cover, each with the time from which it applies
 */
record Interests(List<String> patterns, List<Interest> all) {
    static final Interests NONE = new Interests(List.of(), List.of());

    record Interest(String pattern, long sinceMs) {}

    /**
     * The interests after a change. Whatever was wanted before and still is keeps its time, so that
     * events which are committed and not yet read survive the change.
     */
    Interests changedTo(List<String> patterns, long nowMs) {
        Map<String, Long> since = new LinkedHashMap<>();
        patterns.forEach(pattern -> since.put(pattern, nowMs));
        for (String pattern : patterns) {
            for (Interest old : all) {
                if (EventTypes.matches(old.pattern(), pattern)) {
                    since.merge(pattern, old.sinceMs(), Math::min);
                } else if (EventTypes.matches(pattern, old.pattern())) {
                    since.merge(old.pattern(), old.sinceMs(), Math::min);
                }
            }
        }
        return new Interests(
                patterns,
                since.entrySet().stream()
                        .map(each -> new Interest(each.getKey(), each.getValue()))
                        .toList());
    }

    /**
     * @param sentAtMs when the record was sent to Kafka, which is never before its event was
     *     committed
     */
    boolean include(String type, long sentAtMs) {
        for (Interest interest : all) {
            if (sentAtMs >= interest.sinceMs() && EventTypes.matches(interest.pattern(), type)) {
                return true;
            }
        }
        return false;
    }

    /** The topics that any of these needs, each with the earliest time from which one does. */
    static Map<String, Long> topicsSince(Stream<Interests> interests) {
        return interests
                .flatMap(each -> each.all().stream())
                .flatMap(interest ->
                        EventTypes.topicsOf(interest.pattern()).stream()
                                .map(topic -> Map.entry(topic, interest.sinceMs())))
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Math::min));
    }
}
