package dev.cartwheel.jt808.protocol;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A line of {@code bodies.txt}: one body, as bytes and as JSON. */
record Sample(int id, Version version, Bytes body, JsonNode json) {
    static List<Sample> all() {
        try (InputStream in = Sample.class.getResourceAsStream("/bodies.txt")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(Sample::parse)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Sample parse(String line) {
        String[] columns = line.split("\\|", 3);
        String[] head = columns[0].split(" ", 3);
        return new Sample(
                MessageType.parseId(head[0]),
                Version.parse(head[1]),
                Frames.bytes(columns[1]),
                Frames.json(columns[2]));
    }

    Message decode() {
        return Frames.PROTOCOL.decode(id, version, body);
    }

    @Override
    public String toString() {
        return MessageType.formatId(id) + " " + version;
    }
}
