package dev.cartwheel.jt808.fleet.command;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * A row of {@code command}.
 *
 * @param body JSON, or hex if {@code raw}; it is encoded only when the terminal's version is known
 * @param deliveries on how many connections it has been sent
 */
record Command(
        long id,
        String terminal,
        int messageId,
        String body,
        boolean raw,
        long timeoutMs,
        int resends,
        State status,
        int deliveries,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant sentAt,
        @Nullable Instant endedAt,
        @Nullable String reason,
        @Nullable String reply,
        @Nullable String fingerprint) {

    enum State {
        QUEUED,
        SENT,
        SUCCEEDED,
        FAILED,
        TIMED_OUT
    }

    /** A checked command, ready to be queued. */
    record Order(
            int messageId,
            String body,
            boolean raw,
            Duration timeout,
            int resends,
            Duration expiry) {
        /** Sorted, so that the order of fields makes no difference to a request's fingerprint. */
        private static final ObjectMapper JSON =
                JsonMapper.builder().enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED).build();

        static String text(JsonNode body) {

            return JSON.writeValueAsString(body);
        }

        /**
         * @throws FieldException if the body does not fit the message
         */
        Message message(Protocol protocol) {

            return raw
                    ? new RawMessage(messageId, Bytes.ofHex(body))
                    : protocol.fromJson(messageId, JSON.readTree(body));
        }
    }

    static Command queued(
            long id, String terminal, Order order, Instant now, @Nullable String fingerprint) {
        return new Command(
                id,
                terminal,
                order.messageId(),
                order.body(),
                order.raw(),
                order.timeout().toMillis(),
                order.resends(),
                State.QUEUED,
                0,
                now,
                now.plus(order.expiry()),
                null,
                null,
                null,
                null,
                fingerprint);
    }

    Order order() {
        return new Order(
                messageId,
                body,
                raw,
                Duration.ofMillis(timeoutMs),
                resends,
                Duration.between(createdAt, expiresAt));
    }
}
