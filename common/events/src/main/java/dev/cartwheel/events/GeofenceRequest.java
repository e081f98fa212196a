package dev.cartwheel.events;

/** Asks jt808-gateway for a geofence, or withdraws it. The highest version of an id wins. */
public sealed interface GeofenceRequest extends Event {
    EventType<Requested> REQUESTED =
            new EventType<>(TopicNames.FLEET_REQUESTS, "geofence.requested", 1, Requested.class);
    EventType<Withdrawn> WITHDRAWN =
            new EventType<>(TopicNames.FLEET_REQUESTS, "geofence.withdrawn", 1, Withdrawn.class);

    String id();

    long version();

    @Override
    default String key() {
        return id();
    }

    @Override
    default String occurrence() {
        return Long.toString(version());
    }

    record Requested(String id, long version, Geofence fence) implements GeofenceRequest {
        public Requested {
            Rules.requireGeofence(id, version);
            Rules.require(fence != null, "fence is required");
        }

        @Override
        public EventType<Requested> type() {
            return REQUESTED;
        }
    }

    record Withdrawn(String id, long version) implements GeofenceRequest {
        public Withdrawn {
            Rules.requireGeofence(id, version);
        }

        @Override
        public EventType<Withdrawn> type() {
            return WITHDRAWN;
        }
    }
}
