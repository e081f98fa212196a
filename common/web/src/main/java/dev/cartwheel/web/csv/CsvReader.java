package dev.cartwheel.web.csv;

import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Problem.FieldError;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Reads a whole file or refuses it, naming the bad rows as a spreadsheet numbers them. Only the
 * items are kept in memory, not the file.
 */
public final class CsvReader<T> {
    private static final String CODE = "invalid-csv";
    private static final int HEADER_WITHIN_CHARS = 64 * 1024;
    private static final int MOST_ERRORS = 100;

    /** What a decoder gives for bytes that it cannot read. In the file itself, it is old damage. */
    private static final char UNREADABLE = '\uFFFD';

    private final Table<T> table;
    private final Charset charset;
    private final int maxRows;
    private final Map<Object, Numbered<T>> items = new LinkedHashMap<>();
    private final List<FieldError> errors = new ArrayList<>();

    private record Numbered<T>(int row, T item) {}

    private CsvReader(Table<T> table, Charset charset, int maxRows) {
        this.table = table;
        this.charset = charset;
        this.maxRows = maxRows;
    }

    /**
     * @throws Problem unless every row is good
     */
    public static <T> List<T> read(InputStream file, Charset charset, Table<T> table, int maxRows)
            throws IOException {
        var reader = new CsvReader<>(table, charset, maxRows);
        var text = new BufferedReader(new InputStreamReader(file, charset));
        reader.readRows(text, reader.skipToHeader(text));
        if (!reader.errors.isEmpty()) {
            throw Problem.ofFields(400, CODE, reader.errors);
        }
        return reader.items.values().stream().map(Numbered::item).toList();
    }

    static Problem refusal(long row, String cause) {
        return Problem.ofField(400, CODE, field(row), cause);
    }

    private Header skipToHeader(BufferedReader text) throws IOException {
        text.mark(1);
        if (text.read() != '\uFEFF') {
            text.reset();
        }
        text.mark(HEADER_WITHIN_CHARS + 1);
        CharBuffer buffer = CharBuffer.allocate(HEADER_WITHIN_CHARS);
        int read = 0;
        while (buffer.hasRemaining() && read >= 0) {
            read = text.read(buffer);
        }
        text.reset();
        String start = buffer.flip().toString();
        Header header;
        try {
            header = Header.find(start, table.columns());
        } catch (Problem noHeader) {
            int damage = start.indexOf(UNREADABLE);
            throw damage < 0
                    ? noHeader
                    : unreadable(start.substring(0, damage + 1).lines().count());
        }
        var _ = text.skip(header.offset());
        return header;
    }

    private void readRows(BufferedReader text, Header header) throws IOException {
        int number = 0;
        for (List<String> cells : header.above()) {
            requireReadable(++number, cells);
            var row = new Row(header, cells);
            var _ = table.reader().apply(row);
            if (row.violations().errors().isEmpty()) {
                fail(
                        number,
                        "is data above the header, as after sorting a sheet; move the header up");
            }
        }
        try (CSVParser parser = header.format().parse(text)) {
            for (CSVRecord record : parser) {
                List<String> cells = Header.cellsOf(record);
                requireReadable(++number, cells);
                if (!cells.stream().allMatch(String::isEmpty) && !cells.equals(header.headings())) {
                    readRow(number, header, cells);
                }
                if (errors.size() >= MOST_ERRORS) {
                    return;
                }
            }
        } catch (UncheckedIOException e) {
            if (!(e.getCause() instanceof CSVException)) {
                throw e;
            }
            fail(
                    number + 1,
                    "has a quoted cell that does not end with its closing quote; write a quote inside a cell as \"\"");
        }
    }

    private void readRow(int number, Header header, List<String> cells) {
        if (header.isOverrunBy(cells)) {
            fail(
                    number,
                    "has %d cells and the header has %d; put a value that contains '%c' in double quotes"
                            .formatted(cells.size(), header.headings().size(), header.delimiter()));
            return;
        }
        var row = new Row(header, cells);
        T item = table.reader().apply(row);
        if (row.violations().errors().isEmpty()) {
            Numbered<T> earlier =
                    items.putIfAbsent(table.key().apply(item), new Numbered<>(number, item));
            if (earlier != null && !earlier.item().equals(item)) {
                row.refuse(
                        table.columns().getFirst(),
                        "which row " + earlier.row() + " has with other values; keep one");
            }
        }
        // A cell's first fault is the cause of any others.
        Set<String> named = new HashSet<>();
        for (FieldError error : row.violations().errors()) {
            if (named.add(error.field())) {
                errors.add(new FieldError(field(number) + "." + error.field(), error.message()));
            }
        }
        if (items.size() > maxRows) {
            throw Problem.ofField(
                    413,
                    "too-many-rows",
                    "body",
                    "must have at most " + maxRows + " rows; split the file");
        }
    }

    private void requireReadable(int number, List<String> cells) {
        for (String cell : cells) {
            if (cell.indexOf(UNREADABLE) >= 0) {
                throw unreadable(number);
            }
        }
    }

    private Problem unreadable(long row) {
        return refusal(
                row,
                "is not "
                        + charset.name()
                        + " text; save the file as CSV UTF-8, or name its charset, as in Content-Type: text/csv; charset=GBK");
    }

    private void fail(int row, String cause) {
        errors.add(new FieldError(field(row), cause));
    }

    private static String field(long row) {
        return "rows[" + row + "]";
    }
}
