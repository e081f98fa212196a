package dev.cartwheel.events;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * @param name the CloudEvents type, {@code aggregate.past-tense}
 * @param schemaVersion rises only with a change that an older consumer would misread
 */
public record EventType<T extends Event>(
        String topic, String name, int schemaVersion, Class<T> payload) {
    /** One type for each constant, named {@code aggregate.constant}, all with the same payload. */
    static <E extends Enum<E>, T extends Event> Map<E, EventType<T>> forEach(
            E[] constants, String topic, String aggregate, Class<T> payload) {
        return Arrays.stream(constants)
                .collect(
                        Collectors.toUnmodifiableMap(
                                constant -> constant,
                                constant ->
                                        new EventType<>(
                                                topic,
                                                aggregate
                                                        + "."
                                                        + constant.name()
                                                                .toLowerCase(Locale.ROOT)
                                                                .replace('_', '-'),
                                                1,
                                                payload)));
    }
}
