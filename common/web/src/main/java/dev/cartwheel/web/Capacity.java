package dev.cartwheel.web;

/**
 * How many requests a service can hold in its heap. Tomcat keeps about 140 KB for each, however
 * small it is, and the limits leave room for everything else.
 */
public final class Capacity {
    /** About 1,300 in 512 MB. */
    public static final int REQUESTS =
            Math.clamp(Runtime.getRuntime().maxMemory() / (384 << 10), 100, 20_000);

    /** Of those, the ones that may wait long for something to happen. */
    public static final int WAITING = REQUESTS * 2 / 5;

    public static final int STREAMS = REQUESTS / 5;

    private Capacity() {}
}
