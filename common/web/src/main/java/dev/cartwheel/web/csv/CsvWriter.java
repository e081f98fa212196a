package dev.cartwheel.web.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes RFC 4180 CSV in UTF-8. Text that a spreadsheet would run as a formula gets an apostrophe
 * in front, which {@link CsvReader} takes off again. Numbers are written as they are.
 */
public final class CsvWriter implements Flushable {
    private final Writer out;

    public CsvWriter(OutputStream out, List<String> header) throws IOException {
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        row(header.toArray());
    }

    public void row(@Nullable Object... values) throws IOException {
        for (int i = 0; i < values.length; i++) {
            CSVFormat.RFC4180.print(textOf(values[i]), out, i == 0);
        }
        CSVFormat.RFC4180.println(out);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    private static String textOf(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case BigDecimal number -> number.toPlainString();
            case Double number when Double.isFinite(number) ->
                    BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
            case Number number -> number.toString();
            default -> Cells.guard(value.toString());
        };
    }
}
