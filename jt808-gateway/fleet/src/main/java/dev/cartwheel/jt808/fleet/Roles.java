package dev.cartwheel.jt808.fleet;

import java.util.List;

/** Profile expressions for the beans of each {@code cartwheel.role}. */
public final class Roles {
    public static final List<String> NAMES = List.of("all", "server", "fleet");

    /** Holds connections. */
    public static final String SERVER = "!fleet";

    /** Stores tracks and serves the API. */
    public static final String FLEET = "!server";

    private Roles() {}
}
