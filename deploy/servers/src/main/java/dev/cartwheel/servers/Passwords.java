package dev.cartwheel.servers;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Passwords that need no quoting in a shell, a URL, a settings file or SQL. */
public final class Passwords {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Passwords() {}

    public static String generate() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
