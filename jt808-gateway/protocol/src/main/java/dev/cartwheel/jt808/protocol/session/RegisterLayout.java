package dev.cartwheel.jt808.protocol.session;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Variant;
import dev.cartwheel.jt808.protocol.layout.Version;
import java.util.stream.IntStream;

/** The field widths of a registration, which are all that tells a 2011 terminal from a 2013 one. */
public enum RegisterLayout implements Variant {
    V2011(Version.V2011),
    V2013(Version.V2013),
    V2019(Version.V2019);

    private static final int COLOR_IN_2011 = 24;
    private static final int VIN_LENGTH = 17;

    private final Version edition;

    RegisterLayout(Version edition) {
        this.edition = edition;
    }

    public Version edition() {
        return edition;
    }

    @Override
    public int rank(Version version, Bytes body) {
        if ((version == Version.V2019) != (this == V2019)) return 0;
        if (this == V2011 && endsInVin(body)) return 3;
        return version == edition ? 2 : 1;
    }

    /**
     * A 2011 body with a VIN is long enough to pass for 2013. But it has a letter or digit where
     * 2013 has the plate colour, and no colour has such a code.
     */
    private static boolean endsInVin(Bytes body) {
        return body.length() == COLOR_IN_2011 + 1 + VIN_LENGTH
                && body.at(COLOR_IN_2011) == 0
                && IntStream.range(COLOR_IN_2011 + 1, body.length())
                        .map(body::at)
                        .allMatch(c -> c >= '0' && c <= 'Z');
    }

    @Override
    public String toString() {
        return edition.toString();
    }
}
