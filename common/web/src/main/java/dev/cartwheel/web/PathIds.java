package dev.cartwheel.web;

import java.util.regex.Pattern;

/** Reads an id from a path, where anything that is not an id names nothing. */
public final class PathIds {
    private static final Pattern DIGITS = Pattern.compile("[1-9][0-9]{0,18}");

    private PathIds() {}

    public static long parse(String text, String thing) {
        long id = DIGITS.matcher(text).matches() ? Long.parseUnsignedLong(text) : -1;
        if (id < 0) {
            throw Problem.notFound(thing);
        }
        return id;
    }
}
