package dev.cartwheel.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.utils.Utils;

/**
 * One partition of a topic. It takes the keys whose {@link #hashOf hash} leaves {@code number} when
 * divided by {@code count}.
 */
public record Partition(String topic, int number, int count) {
    /** The hash by which Kafka's producer places a key. */
    public static int hashOf(String key) {
        return Utils.toPositive(Utils.murmur2(key.getBytes(UTF_8)));
    }
}
