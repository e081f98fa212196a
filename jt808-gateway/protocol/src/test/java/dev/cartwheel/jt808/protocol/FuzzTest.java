package dev.cartwheel.jt808.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Frame;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.Reassembler;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.message.Message;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Seeded damage to every sample. A failure names the bytes, which repeat on every run. */
class FuzzTest {
    private static final Protocol PROTOCOL = Protocol.standard();
    private static final int[] EDGES = {0, 1, 2, 0x20, 0x7D, 0x7E, 0x7F, 0x80, 0x81, 0xFF};

    private final SplittableRandom random = new SplittableRandom(808);
    private final List<Sample> samples = Sample.all();

    private byte[] damaged(byte[] original) {
        byte[] bytes =
                random.nextInt(3) > 0
                        ? original.clone()
                        : Arrays.copyOf(original, random.nextInt(original.length + 12));
        for (int changes = random.nextInt(6); changes > 0 && bytes.length > 0; changes--) {
            bytes[random.nextInt(bytes.length)] =
                    (byte)
                            (random.nextBoolean()
                                    ? random.nextInt()
                                    : EDGES[random.nextInt(EDGES.length)]);
        }
        return bytes;
    }

    @Test
    void aBodyIsRefusedOrSurvivesEncodingAndJson() {
        int decoded = 0;
        for (Sample sample : samples) {
            for (int round = 0; round < 500; round++) {
                Version version = random.nextBoolean() ? Version.V2013 : Version.V2019;
                Bytes body = Bytes.copyOf(damaged(sample.body().toArray()));
                if (survives(new Header(sample.id(), Address.of("1", version), 0), body)) decoded++;
            }
        }
        assertThat(decoded).isBetween(20_000, samples.size() * 500 - 10_000);
    }

    private static boolean survives(Header header, Bytes body) {
        String wire = Frames.wire(header, body);
        Frame frame = Frames.frame(wire);
        Message message;
        try {
            message = PROTOCOL.body(frame);
        } catch (FieldException refused) {
            assertThat(PROTOCOL.isWellFormed(frame)).as(wire).isFalse();
            return false;
        }
        assertThat(PROTOCOL.isWellFormed(frame)).as(wire).isTrue();
        Bytes again = PROTOCOL.encode(message, header.version());
        assertThat(PROTOCOL.decode(header.messageId(), header.version(), again))
                .as(wire)
                .isEqualTo(message);
        assertThat(
                        PROTOCOL.fromJson(
                                header.messageId(),
                                Frames.json(PROTOCOL.toJson(message).toString())))
                .as(wire)
                .isEqualTo(message);
        return true;
    }

    @Test
    void noCountOrLengthSizesAnAllocation() {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (Sample sample : samples) {
            sample.decode();
            for (int at = 0; at < sample.body().length(); at++) {
                byte[] bytes = sample.body().toArray();
                Arrays.fill(bytes, at, Math.min(bytes.length, at + 4), (byte) 0x7F);
                // The least of several, since the JVM allocates too, as it links and compiles.
                long least = Long.MAX_VALUE;
                for (int run = 0; run < 8; run++) {
                    long before = threads.getCurrentThreadAllocatedBytes();
                    attempt(sample, bytes);
                    least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
                }
                assertThat(least)
                        .as("%s at %d", sample, at)
                        .isLessThan(8_000 + 100L * bytes.length);
            }
        }
    }

    private static boolean attempt(Sample sample, byte[] bytes) {
        try {
            return PROTOCOL.decode(sample.id(), sample.version(), bytes, 0, bytes.length) != null;
        } catch (FieldException refused) {
            return false;
        }
    }

    @Test
    void aDamagedStreamThrowsNothingAndHoldsNoBuffer() {
        assertThat(ResourceLeakDetector.getLevel()).isEqualTo(ResourceLeakDetector.Level.PARANOID);
        var reader = FrameReader.lenient();
        var reassembler =
                new Reassembler(
                        new Reassembler.Limits(
                                4096, 3, Duration.ofMillis(5), 2, Duration.ofMillis(50)));
        var seen = EnumSet.noneOf(FrameReader.Outcome.class);
        byte[] pending = {};
        for (int round = 0; round < 5_000; round++) {
            Sample sample = samples.get(random.nextInt(samples.size()));
            int total = random.nextInt(3);
            var header =
                    new Header(
                            sample.id(),
                            Address.of("1", sample.version()),
                            round,
                            0,
                            total,
                            random.nextInt(total + 1));
            ByteBuf in =
                    PooledByteBufAllocator.DEFAULT
                            .directBuffer()
                            .writeBytes(pending)
                            .writeBytes(
                                    damaged(
                                            Frames.bytes(Frames.wire(header, sample.body()))
                                                    .toArray()));
            for (var outcome = reader.next(in);
                    outcome != FrameReader.Outcome.INCOMPLETE;
                    outcome = reader.next(in)) {
                seen.add(outcome);
                if (outcome != FrameReader.Outcome.FRAME) continue;
                Frame frame = reader.frame();
                if (frame.isPiece()) reassembler.accept(frame.header(), frame.body(), round);
                if (PROTOCOL.isWellFormed(frame)) PROTOCOL.toJson(PROTOCOL.decode(frame));
            }
            reassembler.overdue(round);
            pending = ByteBufUtil.getBytes(in);
            assertThat(in.release()).as("the reader kept no reference").isTrue();
            assertThat(pending).hasSizeLessThan(FrameReader.MAX_WIRE_LENGTH);
            assertThat(reassembler.heldBytes()).isLessThanOrEqualTo(4096);
        }
        assertThat(seen)
                .contains(
                        FrameReader.Outcome.FRAME,
                        FrameReader.Outcome.NOISE,
                        FrameReader.Outcome.BAD_CHECKSUM,
                        FrameReader.Outcome.TOO_SHORT);
    }

    @Test
    void damagedJsonIsRefusedWithAFieldOrEncodes() {
        List<JsonNode> junk =
                Frames.json(
                                "[null,true,-1,0,255,65536,1e99,-1e999,0.5,'','0x1','zz','测','08:30','+999999999-01-01T00:00Z',[],[null],[[]],{},{id:1},%s]"
                                        .formatted("9".repeat(400)))
                        .valueStream()
                        .toList();
        int refused = 0;
        for (Sample sample : samples) {
            for (int round = 0; round < 100; round++) {
                JsonNode json = PROTOCOL.toJson(sample.decode());
                replaceOneValue(json, junk.get(random.nextInt(junk.size())));
                try {
                    PROTOCOL.encode(PROTOCOL.fromJson(sample.id(), json), sample.version());
                } catch (FieldException e) {
                    assertThat(e.field()).as("%s %s", sample, json).isNotEmpty();
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(5_000);
    }

    private void replaceOneValue(JsonNode parent, JsonNode junk) {
        if (parent.isEmpty()) return;
        int index = random.nextInt(parent.size());
        JsonNode child = parent.valueStream().toList().get(index);
        if (!child.isEmpty() && random.nextInt(4) > 0) replaceOneValue(child, junk);
        else if (parent instanceof ArrayNode array) array.set(index, junk);
        else ((ObjectNode) parent).set(List.copyOf(parent.properties()).get(index).getKey(), junk);
    }
}
