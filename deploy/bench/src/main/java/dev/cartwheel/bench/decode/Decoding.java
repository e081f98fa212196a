package dev.cartwheel.bench.decode;

import dev.cartwheel.bench.harness.Contender;
import dev.cartwheel.bench.harness.Stopwatch;
import dev.cartwheel.servers.Failure;
import io.netty.buffer.ByteBuf;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;

/** Runs one decoder over the frames, again and again, on the calling thread. */
final class Decoding implements Contender {
    private final Decoder decoder;
    private final Frames frames;
    private final ByteBuf[] buffers;

    /** Every result is kept, so that the compiler cannot leave any of it unbuilt. */
    private final Object[] results;

    Decoding(Decoder decoder, Frames frames) {
        this.decoder = decoder;
        this.frames = frames;
        buffers = frames.buffers().toArray(ByteBuf[]::new);
        results = new Object[buffers.length];
    }

    @Override
    public Run run(Duration length) {
        var stopwatch = new Stopwatch(Map.of("decoder", ProcessHandle.current()));
        long start = System.nanoTime();
        long decoded = 0;
        do {
            decodeAll();
            decoded += buffers.length;
        } while (System.nanoTime() - start < length.toNanos());
        Stopwatch.Spent spent = stopwatch.stop();
        return new Run((double) spent.elapsed().toNanos() / decoded, decoded, spent);
    }

    private void decodeAll() {
        for (int i = 0; i < buffers.length; i++)
            results[i] = decoder.decode(buffers[i].readerIndex(0));
    }

    @Override
    public Duration compilation() {
        return Duration.ofMillis(
                ManagementFactory.getCompilationMXBean().getTotalCompilationTime());
    }

    @Override
    public void audit() {
        if (!Stream.of(results).map(decoder::facts).toList().equals(frames.facts())) {
            throw new Failure(decoder.name() + " decoded other values than were sent");
        }
    }
}
