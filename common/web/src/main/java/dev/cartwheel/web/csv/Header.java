package dev.cartwheel.web.csv;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * The first row that names every required column. It also settles the delimiter, so nothing is
 * guessed from the data.
 *
 * @param above the rows before it, such as a title
 * @param offset of its first character in the file
 * @param positions of the known columns that it has, by name
 * @param endsRequired whether its last column is a required one
 */
record Header(
        char delimiter,
        List<List<String>> above,
        long offset,
        List<String> headings,
        Map<String, Integer> positions,
        boolean endsRequired) {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int LAST_ROW = 50;

    /**
     * @param start the beginning of the file
     */
    static Header find(String start, List<Column> columns) throws IOException {
        List<Column> fewestMissing = columns.stream().filter(Column::required).toList();
        int closestRow = 1;
        for (char delimiter : DELIMITERS) {
            // A title may use quotes in any way it likes.
            CSVFormat lenient =
                    format(delimiter).builder().setTrailingData(true).setLenientEof(true).get();
            List<List<String>> above = new ArrayList<>();
            try (CSVParser parser = lenient.parse(new StringReader(start))) {
                for (CSVRecord record : parser.stream().limit(LAST_ROW).toList()) {
                    List<String> cells = cellsOf(record);
                    List<Column> missing =
                            columns.stream()
                                    .filter(column ->
                                            column.required()
                                                    && cells.stream().noneMatch(column::isHeadedBy))
                                    .toList();
                    int row = above.size() + 1;
                    if (missing.isEmpty()) {
                        return new Header(
                                delimiter,
                                above,
                                record.getCharacterPosition(),
                                cells,
                                locate(columns, cells, row),
                                columns.stream()
                                        .anyMatch(column ->
                                                column.required()
                                                        && column.isHeadedBy(cells.getLast())));
                    } else if (missing.size() < fewestMissing.size()) {
                        fewestMissing = missing;
                        closestRow = row;
                    }
                    above.add(cells);
                }
            }
        }
        throw CsvReader.refusal(
                closestRow,
                "must be a header that names the columns; missing: "
                        + fewestMissing.stream()
                                .map(Column::name)
                                .collect(Collectors.joining(", ")));
    }

    static List<String> cellsOf(CSVRecord record) {
        return Arrays.stream(record.values()).map(Cells::clean).toList();
    }

    CSVFormat format() {
        return format(delimiter);
    }

    /**
     * Whether an unquoted delimiter may have pushed the row's values into the wrong columns. Empty
     * cells past the header are harmless only if a shift would have pushed a value into them.
     */
    boolean isOverrunBy(List<String> cells) {
        int width = headings.size();
        return cells.size() > width
                && (cells.subList(width, cells.size()).stream().anyMatch(cell -> !cell.isEmpty())
                        || !endsRequired);
    }

    private static CSVFormat format(char delimiter) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    private static Map<String, Integer> locate(List<Column> columns, List<String> cells, int row) {
        Map<String, Integer> positions = new HashMap<>();
        for (Column column : columns) {
            for (int i = 0; i < cells.size(); i++) {
                Integer earlier =
                        column.isHeadedBy(cells.get(i)) ? positions.put(column.name(), i) : null;
                if (earlier != null) {
                    throw CsvReader.refusal(
                            row,
                            "has two columns for %s, '%s' and '%s'; remove one"
                                    .formatted(column.name(), cells.get(earlier), cells.get(i)));
                }
            }
        }
        return positions;
    }
}
