package dev.cartwheel.bench.decode;

import dev.cartwheel.bench.harness.Benchmark;
import dev.cartwheel.bench.harness.Comparison;
import dev.cartwheel.bench.harness.Workbench;
import io.netty.util.ResourceLeakDetector;

/** A 0x0200 from bytes to objects, beside a hand-written decoder or, if one is given, the peer. */
public final class DecodeBenchmark implements Benchmark {
    @Override
    public String name() {
        return "decode";
    }

    @Override
    public Comparison prepare(Workbench workbench) {
        // Sampling wraps a few buffers in another class, which would slow both sides by chance.
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        String peer = System.getenv().getOrDefault(PeerDecoder.CLASS_PATH, "");
        Decoder baseline = peer.isEmpty() ? new PlainDecoder() : new PeerDecoder(peer);
        Frames frames = Frames.generate();
        return new Comparison(
                "ns/frame",
                Comparison.Better.LOWER,
                new Decoding(new LayoutDecoder(), frames),
                baseline.name(),
                new Decoding(baseline, frames));
    }
}
