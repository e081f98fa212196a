package dev.cartwheel.jt808.protocol.layout;

/**
 * Bytes, JSON or a value that does not fit a layout. It names the field by its JSON path, such as
 * {@code items[0].radiusM}, and has no stack trace, since bad input is routine.
 */
public final class FieldException extends IllegalArgumentException {
    private final String field;
    private final String problem;

    public FieldException(String field, String problem) {
        this.field = field;
        this.problem = problem;
    }

    FieldException(String problem) {
        this("", problem);
    }

    /** The path of the field; empty when the fault is in the body as a whole. */
    public String field() {
        return field;
    }

    /** What is wrong, worded to follow the field's name. */
    public String problem() {
        return problem;
    }

    @Override
    public String getMessage() {
        return (field.isEmpty() ? "the body" : field) + " " + problem;
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // Touches no state.
    public Throwable fillInStackTrace() {
        return this;
    }

    FieldException within(String parent) {
        boolean joined = field.isEmpty() || field.startsWith("[");
        return new FieldException(parent + (joined ? "" : ".") + field, problem);
    }

    FieldException within(int index) {
        return within("[" + index + "]");
    }
}
