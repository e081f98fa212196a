package dev.cartwheel.orders.order.checkout;

import dev.cartwheel.orders.order.ShipTo;
import dev.cartwheel.web.Violations;
import org.jspecify.annotations.Nullable;

/** An address as a request gave it, not yet checked. */
public record ShipToInput(
        @Nullable String name,
        @Nullable String address,
        @Nullable String phone,
        @Nullable Double latitude,
        @Nullable Double longitude) {
    public static ShipTo check(Violations violations, @Nullable ShipToInput input) {
        if (input == null) {
            violations.add("shipTo", "is required");
            return new ShipTo("", "", null, null, null);
        }
        checkDegrees(violations, "shipTo.latitude", input.latitude, 90, input.longitude != null);
        checkDegrees(violations, "shipTo.longitude", input.longitude, 180, input.latitude != null);
        return new ShipTo(
                violations.text("shipTo.name", input.name, 255),
                violations.text("shipTo.address", input.address, 1000),
                violations.optionalText("shipTo.phone", input.phone, 64),
                input.latitude,
                input.longitude);
    }

    private static void checkDegrees(
            Violations violations,
            String field,
            @Nullable Double degrees,
            int max,
            boolean needed) {
        if (degrees == null && needed) {
            violations.add(field, "is required with the other coordinate");
        } else if (degrees != null && !(Math.abs(degrees) <= max)) {
            violations.add(field, "must be from -" + max + " to " + max);
        }
    }
}
