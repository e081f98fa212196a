package dev.cartwheel.jt808.fleet.registry;

import dev.cartwheel.geo.Datum;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.web.Places;
import dev.cartwheel.web.Violations;
import java.time.DateTimeException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What an operator says about a terminal.
 *
 * @param authCode the code that it holds from another platform
 * @param timeZone that its clock is set to: an offset such as +08:00, or a name such as Asia/Tokyo
 * @param datum WGS-84 or GCJ-02
 */
public record TerminalRequest(
        @Nullable String plate,
        @Nullable String authCode,
        @Nullable String timeZone,
        @Nullable String datum) {

    static final String NUMBER_RULE = "must be 1 to 20 digits";

    /** The result holds stand-ins for whatever it adds to the violations. */
    Provision check(String number, Violations violations) {
        String stored = Terminals.check(violations, "number", number);
        String checkedPlate = violations.text("plate", plate, 64);
        if (checkedPlate.lines().count() > 1) {
            // In a file, two stray quotes would otherwise swallow the rows between them.
            violations.add("plate", "must be on one line");
        }
        String code = violations.optionalText("authCode", authCode, Terminal.MAX_CODE_CHARS);
        if (code != null) {
            try {
                Protocol.standard().encode(new Authenticate(code), Version.V2019);
            } catch (FieldException e) {
                violations.add("authCode", e.problem());
            }
        }
        return new Provision(
                stored,
                checkedPlate,
                code,
                new Calibration(
                        zone(violations), Places.datum(violations, "datum", datum, Datum.WGS84)));
    }

    private ZoneId zone(Violations violations) {
        try {
            return timeZone == null || timeZone.isBlank()
                    ? Calibration.STANDARD_ZONE
                    : ZoneId.of(timeZone);
        } catch (DateTimeException e) {
            violations.add(
                    "timeZone", "must be an offset such as +08:00, or a name such as Asia/Tokyo");
            return Calibration.STANDARD_ZONE;
        }
    }
}
