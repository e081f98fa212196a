package dev.cartwheel.jt808.protocol.safety;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Variant;
import dev.cartwheel.jt808.protocol.layout.Version;

/** The two widths of an {@link AlarmMark}. Which one a terminal uses is told by length. */
public enum Dialect implements Variant {
    SU_BIAO("Su-biao"),
    YUE_BIAO("Yue-biao");

    private final String label;

    Dialect(String label) {
        this.label = label;
    }

    @Override
    public int rank(Version version, Bytes body) {
        return (this == YUE_BIAO) == (version == Version.V2019) ? 2 : 1;
    }

    @Override
    public String toString() {
        return label;
    }
}
