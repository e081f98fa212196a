package dev.cartwheel.orders.webhook;

/** Cuts other people's text to size. */
final class Excerpts {
    private Excerpts() {}

    /** Counts code points, as MySQL does, and never splits one. */
    static String of(String text, int maxLength) {
        int[] kept = text.codePoints().limit(maxLength).toArray();
        return new String(kept, 0, kept.length);
    }
}
