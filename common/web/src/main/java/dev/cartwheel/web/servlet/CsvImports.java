package dev.cartwheel.web.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.web.Problem;
import dev.cartwheel.web.csv.CsvReader;
import dev.cartwheel.web.csv.Table;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.springframework.http.MediaType;

/** Runs the import that a request carries. Imports take turns, which bounds their memory. */
public final class CsvImports {
    /** Browsers on Windows give a .csv file Excel's type. */
    private static final Set<String> TYPES =
            Set.of(
                    "text/csv",
                    "text/plain",
                    "text/tab-separated-values",
                    "application/csv",
                    "application/vnd.ms-excel");

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final long maxBytes;
    private final int maxRows;
    private final Semaphore turn = new Semaphore(1, true);

    /**
     * @param imported rows stored, equal ones counting once
     */
    public record Imported(int imported) {}

    CsvImports(long maxBytes, int maxRows) {
        this.maxBytes = maxBytes;
        this.maxRows = maxRows;
    }

    /**
     * @param store stores all of the items or none; it is called only if every row is good
     */
    public <T> Imported run(HttpServletRequest request, Table<T> table, Consumer<List<T>> store) {
        if (request.getContentLengthLong() > maxBytes) {
            throw Problem.tooLarge(maxBytes);
        }
        try {
            InputStream body =
                    BoundedInputStream.builder()
                            .setInputStream(request.getInputStream())
                            .setMaxCount(maxBytes + 1)
                            .setOnMaxCount((_, _) -> {
                                throw Problem.tooLarge(maxBytes);
                            })
                            .get();
            try {
                return inTurn(CloseShieldInputStream.wrap(body), charsetOf(request), table, store);
            } catch (Problem refusal) {
                // A client that is still sending would see a broken connection, not the refusal.
                body.transferTo(OutputStream.nullOutputStream());
                throw refusal;
            }
        } catch (IOException | UncheckedIOException e) {
            throw Problem.invalid("body", "did not arrive whole");
        }
    }

    private <T> Imported inTurn(
            InputStream body, Charset charset, Table<T> table, Consumer<List<T>> store)
            throws IOException {
        if (!awaitTurn()) {
            throw new Problem(503, "overloaded", "Another import is running");
        }
        try {
            List<T> items = CsvReader.read(body, charset, table, maxRows);
            if (!items.isEmpty()) {
                store.accept(items);
            }
            return new Imported(items.size());
        } finally {
            turn.release();
        }
    }

    private boolean awaitTurn() {
        try {
            return turn.tryAcquire(PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static Charset charsetOf(HttpServletRequest request) {
        try {
            MediaType type = MediaType.parseMediaType(request.getContentType());
            if (TYPES.contains(type.getType() + "/" + type.getSubtype())) {
                return requireNonNullElse(type.getCharset(), UTF_8);
            }
            throw unsupported();
        } catch (IllegalArgumentException e) {
            throw unsupported();
        }
    }

    private static Problem unsupported() {
        return Problem.ofField(
                415,
                "unsupported-media-type",
                "Content-Type",
                "must be text/csv, with a known charset or none, as in text/csv; charset=GBK");
    }
}
