package dev.cartwheel.jt808.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.Reassembler;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Frames from other projects' test suites, read from the file that {@code JT808_VECTORS} names.
 * Each line has a frame and the values it must decode to, under names that {@link Expected} maps to
 * ours.
 */
@EnabledIfEnvironmentVariable(named = "JT808_VECTORS", matches = ".+")
class VectorsTest {
    private static List<JsonNode> vectors() throws IOException {
        List<JsonNode> vectors =
                Files.readAllLines(Path.of(System.getenv("JT808_VECTORS"))).stream()
                        .map(Frames::json)
                        .toList();
        assertThat(vectors).isNotEmpty();
        return vectors;
    }

    @TestFactory
    Stream<DynamicTest> everyFrameDecodesToItsValuesAndEncodesBack() throws IOException {
        return vectors().stream()
                .map(vector -> dynamicTest(vector.get("name").asString(), () -> check(vector)));
    }

    private static void check(JsonNode vector) {
        String hex = vector.get("hex").asString();
        Frame frame = Frames.frame(hex);
        Packet packet = Frames.PROTOCOL.decode(frame);
        ObjectNode json = Frames.PROTOCOL.toJson(packet);

        assertThat(Frames.PROTOCOL.isWellFormed(frame)).isTrue();
        for (String name :
                List.of(
                        "messageId",
                        "version",
                        "terminal",
                        "serial",
                        "encryption",
                        "packageTotal",
                        "packageIndex")) {
            assertThat(json.path(name).asString()).as(name).isEqualTo(vector.path(name).asString());
        }
        if (vector.has("bodyLayout"))
            assertThat(json.at("/body/layout")).isEqualTo(vector.get("bodyLayout"));
        var expected =
                new Expected(packet, vector.path("warnings").toString().contains("not valid GBK"));
        expected.check(vector.get("expect"));
        expected.check(vector.path("modelDecoded"));

        Bytes encoded = Frames.PROTOCOL.encode(packet.body(), frame.version());
        if (encoded.equals(frame.body())) {
            assertThat(Frames.wire(packet)).isEqualTo(hex);
        } else {
            assertThat(withoutPadding(encoded)).isEqualTo(withoutPadding(frame.body()));
            assertThat(Frames.decode(Frames.wire(packet))).isEqualTo(packet);
        }
        if (!(packet.body() instanceof RawMessage)) {
            assertThat(
                            Frames.PROTOCOL.fromJson(
                                    frame.messageId(), Frames.json(json.get("body").toString())))
                    .isEqualTo(packet.body());
        }
    }

    private static List<Integer> withoutPadding(Bytes body) {
        return IntStream.range(0, body.length())
                .map(body::at)
                .filter(b -> b != 0 && b != ' ')
                .boxed()
                .toList();
    }

    @Test
    void splitMessagesJoinToTheirValues() throws IOException {
        var groups =
                vectors().stream()
                        .filter(vector -> vector.has("group"))
                        .collect(Collectors.groupingBy(vector -> vector.get("group")));
        assertThat(groups).isNotEmpty();
        for (List<JsonNode> pieces : groups.values()) {
            var reassembler = new Reassembler(Reassembler.Limits.DEFAULT);
            Reassembler.Result last = null;
            for (JsonNode piece : pieces) {
                Frame frame = Frames.frame(piece.get("hex").asString());
                last = reassembler.accept(frame.header(), frame.body(), 0);
            }
            var whole = (Reassembler.Complete) last;
            Message message =
                    Frames.PROTOCOL.decode(
                            whole.header().messageId(), whole.header().version(), whole.body());

            new Expected(new Packet(whole.header(), message), false)
                    .check(pieces.getFirst().get("reassembled"));
            assertThat(Frames.PROTOCOL.encode(message, whole.header().version()))
                    .isEqualTo(whole.body());
        }
    }
}
