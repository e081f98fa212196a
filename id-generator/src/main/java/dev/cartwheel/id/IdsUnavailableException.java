package dev.cartwheel.id;

/** No id can be issued safely just now. Trying again later may work. */
public final class IdsUnavailableException extends RuntimeException {
    public IdsUnavailableException(String message) {
        super(message);
    }

    public IdsUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
