package dev.cartwheel.jt808.protocol.layout;

/** What a field may need to know from earlier fields, whether it is being read or written. */
abstract class Cursor {
    final Version version;

    /** The value of the nearest {@link Wire.Selector}. */
    long selector;

    /** The index of the {@link Variant} in force. */
    int variant;

    Cursor(Version version) {
        this.version = version;
    }

    final boolean bit(int index) {
        return ((selector >>> index) & 1) != 0;
    }
}
