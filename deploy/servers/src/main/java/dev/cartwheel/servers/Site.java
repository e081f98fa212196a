package dev.cartwheel.servers;

import java.nio.file.Path;

/**
 * Where a process keeps its files, and how long it may live.
 *
 * @param directory its working directory, which holds its data and settings; these may be secret
 * @param log where its output goes
 */
public record Site(Path directory, Path log, Lifetime lifetime) {
    public enum Lifetime {
        /** Runs until it is stopped. */
        DETACHED,
        /** Is killed when the JVM that started it ends, however that ends. */
        TIED
    }
}
