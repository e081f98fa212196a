package dev.cartwheel.auth;

/** Why a caller was not accepted, in the terms of an HTTP reply. */
public final class AuthenticationFailure extends RuntimeException {

    private final int status;
    private final String code;
    private final String detail;

    AuthenticationFailure(int status, String code, String detail) {
        // Anyone can cause one, so it must be cheap: no stack trace.
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
        this.detail = detail;
    }

    static AuthenticationFailure invalidToken(String detail) {
        return new AuthenticationFailure(401, "invalid-token", detail);
    }

    static AuthenticationFailure issuerUnavailable() {
        return new AuthenticationFailure(
                503, "issuer-unavailable", "The keys of the token's issuer cannot be fetched now.");
    }

    /** 400, 401, 403 or 503. */
    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    @Override
    public String getMessage() {
        return detail;
    }
}
