package dev.cartwheel.orders.shipment;

import dev.cartwheel.orders.order.Shipment;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of {@code POST /orders/{id}/shipment}, not yet checked. */
record ShipmentRequest(
        @Nullable String terminal, @Nullable String carrier, @Nullable String trackingNumber) {
    /** The group is the number as jt808-gateway's events give it. */
    private static final Pattern NUMBER = Pattern.compile("(?=.{1,20}$)0*(\\p{XDigit}+)");

    Shipment.Conveyance check() {
        var violations = new Violations();
        if (terminal == null || terminal.isBlank()) {
            if (carrier == null && trackingNumber == null) {
                throw Problem.invalid("terminal", "is required, or carrier and trackingNumber");
            }
            var by =
                    new Shipment.Conveyance(
                            null,
                            violations.text("carrier", carrier, 100),
                            violations.text("trackingNumber", trackingNumber, 100));
            violations.refuseIfAny();
            return by;
        }
        Matcher number = NUMBER.matcher(terminal);
        if (!number.matches()) {
            violations.add("terminal", "must be 1 to 20 digits");
        }
        if (Stream.of(carrier, trackingNumber).anyMatch(text -> text != null && !text.isBlank())) {
            violations.add("terminal", "cannot be given with carrier or trackingNumber");
        }
        violations.refuseIfAny();
        return new Shipment.Conveyance(number.group(1).toLowerCase(Locale.ROOT), null, null);
    }
}
