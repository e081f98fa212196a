package dev.cartwheel.jt808.protocol.session;

/** The result codes of the general replies, 0x0001 and 0x8001. */
public final class Result {
    public static final int SUCCESS = 0;
    public static final int FAILURE = 1;
    public static final int MALFORMED = 2;
    public static final int UNSUPPORTED = 3;

    /** From the platform only: the alarm in the quoted report has been handled. */
    public static final int ALARM_HANDLED = 4;

    private Result() {}
}
