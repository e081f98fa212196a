package dev.cartwheel.web.csv;

import java.util.List;
import java.util.function.Function;

/**
 * What a file to import holds.
 *
 * @param columns the first is the one that says what a row is about
 * @param reader makes an item of a row, and tells the row's violations what is wrong; it has no
 *     other effect
 * @param key rows with equal keys must give equal items, and count once
 */
public record Table<T>(List<Column> columns, Function<Row, T> reader, Function<T, Object> key) {}
