package dev.cartwheel.runtime.observe;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Hides credentials and customers' data in text that is logged or stored as an error. Our own
 * messages quote neither; those of MySQL, Jackson and the JDK quote the value that they refuse.
 */
public final class Redaction {
    private static final String SECRETS =
            "ticket|proof|secret|password|authCode|latitude|longitude";

    /** Of each match only the first group stays. */
    private static final List<Pattern> PRIVATE =
            Stream.of(
                            "\\b((?i:Bearer|Basic) )[\\w.~+/=-]{16,}",
                            "()(?:eyJ[\\w-]{4,}\\.[\\w.-]*|whsec_[\\w+/=]+)",
                            // A record's toString, or a URL's query.
                            "((?:" + SECRETS + ")=)[^,\\]\\s&]+",
                            // JSON, perhaps cut short.
                            "(\"(?:name|address|phone|"
                                    + SECRETS
                                    + ")\" ?: ?)(?:\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?|[-\\d.]+)",
                            // MySQL does not escape the value, so it ends at the last quote.
                            "((?:Duplicate entry|value:|to use near) ')"
                                    + "(?:(?s:.{0,300})(?=' (?:for key|for column|at line) )|.*)",
                            // Nor do Jackson and the JDK. Jackson's location follows on a new line.
                            "((?:from String|from number|String value|Numeric value|Unrecognized token"
                                    + "|Number value|Floating-point value|For input string:|\\bText) )(?=[(\"'\\d-])"
                                    + "(?:(?s:.{0,1200}?)(?=\\n at \\[Source)|.*)")
                    .map(Pattern::compile)
                    .toList();

    private Redaction() {}

    public static String of(String text) {
        String rest = text;
        for (Pattern pattern : PRIVATE) {
            rest = pattern.matcher(rest).replaceAll("$1***");
        }
        return rest;
    }
}
