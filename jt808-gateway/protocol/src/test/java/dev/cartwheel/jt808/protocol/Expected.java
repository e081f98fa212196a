package dev.cartwheel.jt808.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.message.Message;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.StringNode;

/** Compares a decoded message with values under the flat, neutral names of the vectors file. */
final class Expected {
    /** Our names for theirs, tried when the JSON has no field of their name. */
    private static final Map<String, List<String>> OURS =
            Map.ofEntries(
                    Map.entry("type", List.of("action", "target", "shape", "alarm")),
                    Map.entry("ids", List.of("indexes", "missing")),
                    Map.entry("replySerial", List.of("alarmSerial", "uploadSerial")),
                    Map.entry("attribute", List.of("attributes")),
                    Map.entry("parameter", List.of("arguments")),
                    Map.entry("flag", List.of("phase")),
                    Map.entry("e", List.of("exponent")),
                    Map.entry("receiveTimeBcd", List.of("receiveTime")),
                    Map.entry("packetLossRate", List.of("packetLossPercent")),
                    Map.entry("playbackMode", List.of("command")),
                    Map.entry("condition", List.of("links")),
                    Map.entry("panSpeed", List.of("speed")),
                    Map.entry("markTerminalId", List.of("mark/terminalId")),
                    Map.entry("markTime", List.of("mark/time")),
                    Map.entry("markSequence", List.of("mark/sequence")),
                    Map.entry("topLatitude", List.of("topLeft/latitude")),
                    Map.entry("leftLongitude", List.of("topLeft/longitude")),
                    Map.entry("bottomLatitude", List.of("bottomRight/latitude")),
                    Map.entry("rightLongitude", List.of("bottomRight/longitude")));

    private final Packet packet;
    private final boolean textIsBroken;

    Expected(Packet packet, boolean textIsBroken) {
        this.packet = packet;
        this.textIsBroken = textIsBroken;
    }

    void check(JsonNode expected) {
        if (!expected.isMissingNode()) compare("", expected, Frames.PROTOCOL.toJson(packet.body()));
    }

    private void compare(String path, JsonNode expected, JsonNode actual) {
        if (expected.isObject()) {
            for (var field : expected.properties()) {
                if (textIsBroken && field.getKey().equals("parameter")) continue;
                compare(
                        path + "/" + field.getKey(),
                        field.getValue(),
                        find(actual, field.getKey()));
            }
        } else if (expected.isArray()) {
            assertThat(actual.size()).as(path).isEqualTo(expected.size());
            for (int i = 0; i < expected.size(); i++)
                compare(path + "/" + i, expected.get(i), actual.get(i));
        } else if (expected.isNumber()) {
            assertThat(actual.isNumber()).as("%s is a number: %s", path, actual).isTrue();
            assertThat(actual.doubleValue())
                    .as(path)
                    .isCloseTo(expected.doubleValue(), within(1e-9));
        } else {
            assertThat(actual).as(path).isEqualTo(expected);
        }
    }

    private JsonNode find(JsonNode json, String name) {
        return switch (name) {
            case "bodyLength" -> LongNode.valueOf(encode(packet.body()).length());
            case "itemCount" -> LongNode.valueOf(json.get("items").size());
            case "firstItem" -> json.get("items").get(0);
            case "lastItem" -> json.get("items").get(json.get("items").size() - 1);
            case "markReserved" ->
                    LongNode.valueOf(
                            Long.parseLong(nested(json, "mark/reservedHex").asString(), 16));
            case "alarmMaskHex" ->
                    StringNode.valueOf(
                            "%08x%08x"
                                    .formatted(
                                            nested(json, "videoAlarm").asLong(),
                                            nested(json, "alarm").asLong()));
            case "parameters" -> inHex(json.get(name), entry -> parameterBytes(entry));
            case "extras" ->
                    inHex(nested(json, name), entry -> itemBytes(nested(json, "status"), entry));
            default ->
                    Stream.concat(Stream.of(name), OURS.getOrDefault(name, List.of()).stream())
                            .map(candidate -> nested(json, candidate))
                            .filter(found -> !found.isMissingNode())
                            .findFirst()
                            .orElseGet(() -> item(json, name));
        };
    }

    /** A field of this object or of one inside it. */
    private static JsonNode nested(JsonNode json, String path) {
        JsonNode found = json.at("/" + path);
        for (JsonNode child : json) {
            if (found.isMissingNode() && child.isObject()) found = nested(child, path);
        }
        return found;
    }

    private static JsonNode item(JsonNode json, String name) {
        for (JsonNode entry : nested(json, "extras")) {
            if (entry.path("name").asString().equals(name)) return entry.get("value");
        }
        return json.path(name);
    }

    /** The file lists entries as raw bytes, so each of ours is encoded again on its own. */
    private static JsonNode inHex(JsonNode entries, Function<JsonNode, String> bytes) {
        ArrayNode raw = JsonNodeFactory.instance.arrayNode();
        for (JsonNode entry : entries) {
            if (entry.has("id"))
                raw.addObject()
                        .put("id", entry.get("id").asString())
                        .put("hex", bytes.apply(entry));
        }
        return raw;
    }

    private String parameterBytes(JsonNode entry) {
        return encode(Frames.PROTOCOL.fromJson(0x8103, Frames.json("{parameters:[" + entry + "]}")))
                .hex()
                .substring(2 * 6);
    }

    private String itemBytes(JsonNode status, JsonNode entry) {
        String location =
                "{alarm:0,status:%s,latitude:0,longitude:0,altitudeM:0,speedKmh:0,heading:0,extras:[%s]}"
                        .formatted(status, entry);
        return encode(Frames.PROTOCOL.fromJson(Location.ID, Frames.json(location)))
                .hex()
                .substring(2 * (Location.BASIC_BYTES + 2));
    }

    private Bytes encode(Message message) {
        return Frames.PROTOCOL.encode(message, packet.header().version());
    }
}
