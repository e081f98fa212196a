/** Reads CSV as spreadsheets save it, and writes CSV that is safe to open in one. */
@NullMarked
package dev.cartwheel.web.csv;

import org.jspecify.annotations.NullMarked;
