package dev.cartwheel.auth;

/** The names that callers may have. They end up in keys, rows and logs. */
final class Subjects {

    private static final int MAX_CHARACTERS = 255;

    static final String RULE =
            "must be 1 to 255 characters, with no control characters or surrounding white space";

    private Subjects() {}

    static boolean isValid(String subject) {
        return !subject.isEmpty()
                && subject.codePointCount(0, subject.length()) <= MAX_CHARACTERS
                && !Character.isSpaceChar(subject.codePointAt(0))
                && !Character.isSpaceChar(subject.codePointBefore(subject.length()))
                && subject.codePoints().allMatch(Subjects::isText);
    }

    /** Half a surrogate pair would be stored as "?", making two subjects one. */
    private static boolean isText(int codePoint) {
        int type = Character.getType(codePoint);
        return type != Character.CONTROL && type != Character.SURROGATE;
    }
}
