package dev.cartwheel.jt808.protocol.layout;

/**
 * An enum of the forms in which one layout circulates. As a component it takes no bytes and picks
 * among the widths of {@link Wire.Sized}, by the order of its constants. Decoding takes the
 * best-ranked form that consumes the body exactly; encoding a null takes the best-ranked one.
 */
public interface Variant {
    /**
     * How likely this form is: higher is tried first, and zero never.
     *
     * @param body the bytes being decoded; empty when encoding
     */
    int rank(Version version, Bytes body);
}
