package dev.cartwheel.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The {@code cursor} and {@code limit} of a list. A cursor wraps the sort key of the last item
 * seen, so a page costs the same however deep it lies.
 *
 * @param after that sort key, or null for the first page
 */
public record PageRequest(@Nullable String after, int limit) {
    public static final int DEFAULT_LIMIT = 100;
    public static final int MAX_LIMIT = 1000;

    public static PageRequest parse(@Nullable String cursor, @Nullable String limit) {
        return new PageRequest(
                cursor == null || cursor.isEmpty() ? null : decode(cursor),
                limit == null || limit.isEmpty() ? DEFAULT_LIMIT : parseLimit(limit));
    }

    /** The sort key of a list that is sorted by one number. */
    public long afterNumber(long onFirstPage) {
        return after == null ? onFirstPage : afterNumbers(1)[0];
    }

    /** The sort key of a list that is sorted by several numbers, joined by colons. */
    public long[] afterNumbers(int count) {
        try {
            long[] numbers =
                    Arrays.stream(requireNonNull(after).split(":", -1))
                            .mapToLong(Long::parseLong)
                            .toArray();
            if (numbers.length != count) {
                throw badCursor();
            }
            return numbers;
        } catch (NumberFormatException e) {
            throw badCursor();
        }
    }

    /** How many rows to fetch: one more than the limit tells whether a next page exists. */
    public int fetchSize() {
        return limit + 1;
    }

    public <T> Page<T> page(List<T> fetched, Function<T, Object> sortKey) {
        if (fetched.size() <= limit) {
            return new Page<>(fetched, null);
        }
        return Page.continuing(fetched.subList(0, limit), sortKey.apply(fetched.get(limit - 1)));
    }

    private static String decode(String cursor) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(Base64.getUrlDecoder().decode(cursor)))
                    .toString();
        } catch (IllegalArgumentException | IOException e) {
            throw badCursor();
        }
    }

    private static int parseLimit(String limit) {
        int value = limit.matches("[0-9]{1,4}") ? Integer.parseInt(limit) : 0;
        if (value < 1 || value > MAX_LIMIT) {
            throw Problem.invalid("limit", "must be a whole number from 1 to " + MAX_LIMIT);
        }
        return value;
    }

    public static Problem badCursor() {
        return Problem.invalid("cursor", "must be the `next` of an earlier page of this list");
    }
}
