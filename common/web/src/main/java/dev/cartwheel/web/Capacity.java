package dev.cartwheel.web;

/**
 * How many requests a service can hold in its heap. Tomcat keeps about 140 KB for each, however
 * small it is, and the limits leave room for everything else.
 */
public final class Capacity {
    /** About 1,300 in 512 MB. */
    public static final int REQUESTS =
            Math.clamp(Runtime.getRuntime().maxMemory() / (384 << 10), 100, 20_000);

    /**
     * Of those, the ones that may wait for something to happen as long as they like. As many again
     * may wait briefly. With the streams, that leaves a share of a gateway's connections to other
     * work.
     */
    public static final int WAITING = REQUESTS / 4;

    public static final int STREAMS = REQUESTS / 6;

    private Capacity() {}
}
