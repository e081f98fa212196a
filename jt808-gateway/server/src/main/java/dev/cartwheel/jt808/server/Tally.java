package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.message.MessageType;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.collection.IntObjectHashMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One event loop's counters. A message id that the protocol does not know is labelled {@code
 * other}, so no terminal can add label values.
 */
final class Tally {
    private static final int OTHER = 0xFFFF;
    private static final String DROPPED = "cartwheel.terminal.dropped";
    private static final String CLOSED = "cartwheel.terminal.closed";

    private final MeterRegistry metrics;
    private final Protocol protocol;
    private final IntObjectHashMap<Counter> received = new IntObjectHashMap<>();
    private final IntObjectHashMap<Counter> replied = new IntObjectHashMap<>();
    private final Map<Enum<?>, Counter> byReason = new HashMap<>();

    /** Why good frames were not acted on. */
    enum Drop {
        KAFKA_BEHIND,
        AUTHENTICATING,
        TOO_MANY_CONNECTIONS
    }

    /** Why a connection ended. */
    enum Close {
        PEER,
        IDLE,
        AUTH_TIMEOUT,
        REFUSED,
        REPLACED,
        REGISTRY_UNAVAILABLE,
        TOO_MANY_CONNECTIONS,
        UNTRUSTED_PROXY,
        ERROR,
        SHUTDOWN
    }

    Tally(MeterRegistry metrics, Protocol protocol) {
        this.metrics = metrics;
        this.protocol = protocol;
        // Prometheus cannot see the first rise of a counter that it has not seen at zero.
        receivedCounter(Location.ID);
        Stream.of(Drop.values()).forEach(reason -> counter(DROPPED, reason));
        Stream.of(Close.values()).forEach(reason -> counter(CLOSED, reason));
    }

    void received(int messageId) {
        receivedCounter(labelled(messageId)).increment();
    }

    private Counter receivedCounter(int id) {
        Counter counter = received.get(id);
        if (counter == null) {
            counter = metrics.counter("cartwheel.terminal.messages", "id", label(id));
            received.put(id, counter);
        }
        return counter;
    }

    void replied(int messageId, int result) {
        int id = labelled(messageId);
        int key = id * 7 + result;
        Counter counter = replied.get(key);
        if (counter == null) {
            counter =
                    metrics.counter(
                            "cartwheel.terminal.replies",
                            "id",
                            label(id),
                            "result",
                            Integer.toString(result));
            replied.put(key, counter);
        }
        counter.increment();
    }

    /**
     * @param reason a {@link Drop}, or what a {@link FrameReader} found wrong
     */
    void dropped(Enum<?> reason) {
        counter(DROPPED, reason).increment();
    }

    void closed(Close reason) {
        counter(CLOSED, reason).increment();
    }

    private Counter counter(String name, Enum<?> reason) {
        return byReason.computeIfAbsent(
                reason,
                _ ->
                        metrics.counter(
                                name,
                                "reason",
                                reason.name().toLowerCase(Locale.ROOT).replace('_', '-')));
    }

    private int labelled(int messageId) {
        return messageId == Location.ID || protocol.type(messageId) != null ? messageId : OTHER;
    }

    private static String label(int id) {
        return id == OTHER ? "other" : MessageType.formatId(id);
    }
}
