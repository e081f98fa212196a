package dev.cartwheel.servers;

/** Something the user can put right. The message says it all, so no stack trace need be shown. */
public final class Failure extends RuntimeException {
    public Failure(String message) {
        super(message);
    }

    public Failure(String message, Throwable cause) {
        super(message, cause);
    }
}
