package dev.cartwheel.bench.decode;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Items;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.Status;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Varied reports with three additional items, in pooled direct buffers as a server has them. */
record Frames(List<ByteBuf> buffers, List<Decoder.Facts> facts) {
    private static final int COUNT = 256;

    static Frames generate() {
        var random = new SplittableRandom(808);
        var frames = new Frames(new ArrayList<>(), new ArrayList<>());
        var writer = new FrameWriter();
        while (frames.buffers.size() < COUNT) {
            var facts =
                    new Decoder.Facts(
                            random.nextInt(0x10000),
                            random.nextLong(20_000_000, 45_000_000),
                            random.nextInt(1200),
                            3);
            var location =
                    new Location(
                            0,
                            Status.IGNITION_ON.mask() | Status.FIXED.mask(),
                            facts.latitude() / 1e6,
                            random.nextDouble(100, 122),
                            random.nextInt(2000),
                            facts.speed() / 10.0,
                            random.nextInt(360),
                            Instant.parse("2026-01-01T00:00:00Z")
                                    .plusSeconds(random.nextInt(30_000_000)),
                            List.of(
                                    Items.MILEAGE_KM.with(random.nextDouble(300_000)),
                                    Items.SIGNAL_STRENGTH.with(random.nextInt(32)),
                                    Items.SATELLITES.with(random.nextInt(24))));
            var address =
                    Address.of(
                            Long.toString(13_800_000_000L + random.nextInt(100_000)),
                            Version.V2013);
            ByteBuf buffer = PooledByteBufAllocator.DEFAULT.directBuffer();
            writer.write(buffer, Protocol.standard().encode(location, address, facts.serial()));
            // The peer unescapes in place, so it could read an escaped frame only once.
            if (buffer.bytesBefore((byte) 0x7D) >= 0) {
                buffer.release();
                continue;
            }
            frames.buffers.add(buffer);
            frames.facts.add(facts);
        }
        return frames;
    }
}
