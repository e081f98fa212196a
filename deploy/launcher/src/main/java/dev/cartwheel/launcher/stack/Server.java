package dev.cartwheel.launcher.stack;

import java.util.Locale;

/** The programs of others that a stack runs. */
public enum Server {
    MYSQL,
    REDIS,
    KAFKA,
    NACOS,
    SENTINEL_DASHBOARD;

    /** The name on the command line. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
