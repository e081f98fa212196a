package dev.cartwheel.jt808.fleet.fence;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code geofence}.
 *
 * @param serial names one life of the fence, which is what a vehicle is inside
 * @param version of the last request from Kafka, or 0
 * @param definition null once it is deleted
 */
record FenceRow(
        String id, long serial, long version, @Nullable Definition definition, Instant updatedAt) {}
