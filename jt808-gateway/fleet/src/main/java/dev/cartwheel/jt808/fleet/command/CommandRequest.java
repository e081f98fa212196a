package dev.cartwheel.jt808.fleet.command;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.jt808.fleet.FleetSettings;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * @param messageId such as 0x8300
 * @param body the message's fields, as {@code cartwheel jt808 decode} names them
 * @param bodyHex the bytes instead, for any message
 * @param timeoutSeconds the first wait for a reply
 * @param expiresInSeconds how long to wait for the terminal to be online
 */
record CommandRequest(
        @Nullable String messageId,
        @Nullable JsonNode body,
        @Nullable String bodyHex,
        @Nullable Long timeoutSeconds,
        @Nullable Long resends,
        @Nullable Long expiresInSeconds) {

    /** What tells one request from another under the same key. */
    List<String> identity() {
        return Stream.of(
                        messageId,
                        body == null ? null : Command.Order.text(body),
                        bodyHex,
                        timeoutSeconds,
                        resends,
                        expiresInSeconds)
                .map(String::valueOf)
                .toList();
    }

    /**
     * @param edition the terminal's, if it has ever connected
     */
    Command.Order check(Protocol protocol, @Nullable Version edition, FleetSettings defaults) {
        var violations = new Violations();
        int id = checkId(violations);
        JsonNode fields = body == null || body.isNull() ? null : body;
        if (fields != null && bodyHex != null) {
            violations.add("bodyHex", "cannot be given together with body");
        } else if (bodyHex != null
                && (bodyHex.length() % 2 != 0
                        || !bodyHex.chars().allMatch(HexFormat::isHexDigit))) {
            violations.add("bodyHex", "must be pairs of hex digits");
        }
        var order =
                new Command.Order(
                        id,
                        bodyHex != null
                                ? bodyHex
                                : fields == null ? "{}" : Command.Order.text(fields),
                        bodyHex != null,
                        timeoutSeconds == null
                                ? defaults.commandTimeout()
                                : Duration.ofSeconds(
                                        violations.number(
                                                "timeoutSeconds", timeoutSeconds, 1, 600)),
                        resends == null
                                ? defaults.commandResends()
                                : (int) violations.number("resends", resends, 0, 4),
                        expiresInSeconds == null
                                ? defaults.commandExpiry()
                                : Duration.ofSeconds(
                                        violations.number(
                                                "expiresInSeconds",
                                                expiresInSeconds,
                                                1,
                                                Duration.ofDays(30).toSeconds())));
        violations.refuseIfAny();
        try {
            requireEncodable(
                    protocol,
                    order.message(protocol),
                    edition == null
                            ? List.of(Version.V2013, Version.V2019, Version.V2011)
                            : List.of(edition));
        } catch (FieldException e) {
            throw Problem.invalid(e.field().isEmpty() ? "body" : "body." + e.field(), e.problem());
        }
        return order;
    }

    private int checkId(Violations violations) {
        try {
            int id = MessageType.parseId(requireNonNullElse(messageId, ""));
            if (!MessageType.isDownlink(id)) {
                violations.add("messageId", "must be one that a platform sends: 0x8000 or above");
            }
            return id;
        } catch (FieldException e) {
            violations.add("messageId", e.problem());
            return 0;
        }
    }

    private static void requireEncodable(
            Protocol protocol, Message message, List<Version> editions) {
        List<FieldException> faults = new ArrayList<>();
        for (Version edition : editions) {
            try {
                protocol.encode(message, edition);
                return;
            } catch (FieldException e) {
                faults.add(e);
            }
        }
        throw faults.getFirst();
    }
}
