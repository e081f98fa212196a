package dev.cartwheel.launcher;

import dev.cartwheel.servers.Failure;

/** Checks of option values that picocli's types do not cover. */
final class Options {
    private Options() {}

    static void requireFromOneTo(String option, int value, int most) {
        if (value < 1 || value > most) {
            throw new Failure("%s must be from 1 to %d, not %d".formatted(option, most, value));
        }
    }
}
