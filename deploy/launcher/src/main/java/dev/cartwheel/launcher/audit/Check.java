package dev.cartwheel.launcher.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A statement that must hold, and a query for the rows that break it. The queries are the files of
 * this package's resources; each starts with a comment line {@code -- GUARANTEE: statement}.
 */
record Check(String guarantee, String statement, String sql) {
    private static final Pattern FORMAT = Pattern.compile("(?ms)^-- (G\\d+): (.*?)$(.*?);$");

    static List<Check> all() {
        return Stream.of("orders.sql", "stock.sql", "sales.sql", "payments.sql")
                .flatMap(file -> FORMAT.matcher(read(file)).results())
                .map(match -> new Check(match.group(1), match.group(2), match.group(3)))
                .toList();
    }

    private static String read(String file) {
        try (InputStream text = requireNonNull(Check.class.getResourceAsStream(file), file)) {
            return new String(text.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
