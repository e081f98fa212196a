package dev.cartwheel.events;

/**
 * @param name the CloudEvents type, {@code aggregate.past-tense}
 * @param schemaVersion rises only with a change that an older consumer would misread
 */
public record EventType<T extends Event>(
        String topic, String name, int schemaVersion, Class<T> payload) {}
