package dev.cartwheel.jt808.protocol.terminal;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Variant;
import dev.cartwheel.jt808.protocol.layout.Version;

/**
 * The widths of manufacturer, model and terminal id in a 0x0107. The 2019 text contradicts itself,
 * so all of these occur, even from one vendor.
 */
public enum PropertiesLayout implements Variant {
    NARROW(5, 20, 7),
    WIDE(5, 30, 30),
    WIDE_MANUFACTURER(11, 30, 30),
    NARROW_MODEL(5, 20, 30);

    private static final int ICCID_PREFIX = 0x89;

    private final int iccidOffset;
    private final String label;

    PropertiesLayout(int manufacturer, int model, int terminalId) {
        iccidOffset = 2 + manufacturer + model + terminalId;
        label = manufacturer + "/" + model + "/" + terminalId;
    }

    @Override
    public int rank(Version version, Bytes body) {
        // Two forms can both use up a body by chance, but every real ICCID starts with 89.
        boolean iccidInPlace = body.length() > iccidOffset && body.at(iccidOffset) == ICCID_PREFIX;
        boolean usual = this == (version == Version.V2019 ? WIDE : NARROW);
        return 1 + (usual ? 1 : 0) + (iccidInPlace ? 2 : 0);
    }

    @Override
    public String toString() {
        return label;
    }
}
