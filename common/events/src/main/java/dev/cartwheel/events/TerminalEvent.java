package dev.cartwheel.events;

/** A terminal came or went. One that reconnects before its old connection ends stays online. */
public sealed interface TerminalEvent extends Event {
    EventType<CameOnline> CAME_ONLINE =
            new EventType<>(TopicNames.FLEET_EVENTS, "terminal.came-online", 1, CameOnline.class);
    EventType<WentOffline> WENT_OFFLINE =
            new EventType<>(TopicNames.FLEET_EVENTS, "terminal.went-offline", 1, WentOffline.class);

    /** Its number, without leading zeros. */
    String terminal();

    /** Rises by one with each of a terminal's events, so the highest tells its state. */
    long version();

    @Override
    default String key() {
        return terminal();
    }

    record CameOnline(String terminal, long version) implements TerminalEvent {
        @Override
        public EventType<CameOnline> type() {
            return CAME_ONLINE;
        }
    }

    record WentOffline(String terminal, long version) implements TerminalEvent {
        @Override
        public EventType<WentOffline> type() {
            return WENT_OFFLINE;
        }
    }
}
