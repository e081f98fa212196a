package dev.cartwheel.jt808.fleet.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cartwheel.geo.Datum;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import dev.cartwheel.jt808.server.Registry;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A row of {@code terminal}, and the rules for who may use its number. It touches no store. */
public final class Terminal {
    static final int MAX_CODE_CHARS = 255;
    private static final int MAX_TEXT_CHARS = 64;

    String number = "";
    boolean retired;
    String plate = "";
    String timeZone = "";
    Datum datum = Datum.WGS84;
    @Nullable String authCode;
    @Nullable String manufacturer;
    @Nullable String model;
    @Nullable String hardwareId;
    @Nullable String claimedPlate;
    @Nullable Version edition;
    @Nullable Long sessionId;
    @Nullable Long instance;
    @Nullable String peer;
    @Nullable Instant connectedAt;
    long presenceVersion;

    /** What registered. The model is not part of its identity, since firmware may rename it. */
    public record Hardware(
            String manufacturer, String model, String terminalId, String claimedPlate) {
        static Hardware of(Register request) {
            return new Hardware(
                    cut(request.manufacturer()),
                    cut(request.model()),
                    cut(request.terminalId()),
                    cut(request.plate()));
        }

        private static String cut(String text) {
            return text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS));
        }
    }

    public String number() {
        return number;
    }

    public String plate() {
        return plate;
    }

    public Calibration calibration() {
        return new Calibration(ZoneId.of(timeZone), datum);
    }

    public boolean isOnline() {
        return instance != null;
    }

    public boolean hasCode() {
        return authCode != null;
    }

    public @Nullable Version edition() {
        return edition;
    }

    public @Nullable String peer() {
        return peer;
    }

    public @Nullable Instant connectedAt() {
        return connectedAt;
    }

    public @Nullable Hardware hardware() {
        return hardwareId == null
                ? null
                : new Hardware(
                        requireNonNull(manufacturer),
                        requireNonNull(model),
                        hardwareId,
                        requireNonNull(claimedPlate));
    }

    /** A code left out is kept, so that correcting a plate does not lock the terminal out. */
    void provision(Provision given) {
        retired = false;
        plate = given.plate();
        timeZone = given.calibration().timeZone().getId();
        datum = given.calibration().datum();
        String code = given.authCode();
        if (code != null && !code.equals(authCode)) {
            authCode = code;
            endSession();
        }
    }

    /** The same hardware gets the same code again, so a lost or repeated reply does no harm. */
    Optional<Refusal.Reason> register(Hardware claim, Version layout, Supplier<String> newCode) {
        if (hardwareId == null && authCode != null) {
            return Optional.of(Refusal.Reason.CODE_IMPORTED);
        }
        if (hardwareId != null
                && !(hardwareId.equals(claim.terminalId())
                        && claim.manufacturer().equals(manufacturer))) {
            return Optional.of(Refusal.Reason.OTHER_HARDWARE);
        }
        manufacturer = claim.manufacturer();
        model = claim.model();
        hardwareId = claim.terminalId();
        claimedPlate = claim.claimedPlate();
        edition = layout;
        if (authCode == null) {
            authCode = newCode.get();
        }
        return Optional.empty();
    }

    /**
     * @param adopting whether a terminal that has neither code nor hardware may bring its own code
     */
    Optional<Refusal.Reason> authenticate(String sent, boolean adopting) {
        // Some terminals send their whole code buffer, zeros included.
        int end = sent.length();
        while (end > 0 && sent.charAt(end - 1) == 0) {
            end--;
        }
        String code = sent.substring(0, end);
        if (authCode == null
                && hardwareId == null
                && adopting
                && !code.isEmpty()
                && code.length() <= MAX_CODE_CHARS) {
            authCode = code;
        }
        if (authCode == null) {
            return Optional.of(Refusal.Reason.NOT_REGISTERED);
        }
        return MessageDigest.isEqual(code.getBytes(UTF_8), authCode.getBytes(UTF_8))
                ? Optional.empty()
                : Optional.of(Refusal.Reason.WRONG_CODE);
    }

    /** Takes over from any earlier session. */
    void connect(long session, long holder, Registry.Origin origin, Instant now) {
        sessionId = session;
        instance = holder;
        peer = origin.peer();
        connectedAt = now;
        Version header = origin.address().version();
        // Only a registration tells 2011 from 2013.
        edition = edition == Version.V2011 && header == Version.V2013 ? edition : header;
    }

    boolean hasSession(long session) {
        return sessionId != null && sessionId == session;
    }

    void endSession() {
        sessionId = null;
        instance = null;
    }

    /** The old hardware's code goes too, or it could still connect. */
    void unbind() {
        authCode = null;
        manufacturer = null;
        model = null;
        hardwareId = null;
        claimedPlate = null;
        edition = null;
        endSession();
    }

    void retire() {
        unbind();
        retired = true;
    }
}
