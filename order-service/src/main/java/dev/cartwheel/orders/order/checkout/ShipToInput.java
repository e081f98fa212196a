package dev.cartwheel.orders.order.checkout;

import dev.cartwheel.geo.Coordinates;
import dev.cartwheel.geo.Datum;
import dev.cartwheel.geo.Place;
import dev.cartwheel.orders.order.ShipTo;
import dev.cartwheel.web.Places;
import dev.cartwheel.web.Violations;
import org.jspecify.annotations.Nullable;

/** An address as a request gave it, not yet checked. */
public record ShipToInput(
        @Nullable String name,
        @Nullable String address,
        @Nullable String phone,
        @Nullable Double latitude,
        @Nullable Double longitude,
        @Nullable String datum) {
    public static ShipTo check(Violations violations, @Nullable ShipToInput input) {
        if (input == null) {
            violations.add("shipTo", "is required");
            return new ShipTo("", "", null, null, null);
        }
        Place place =
                input.latitude == null && input.longitude == null
                        ? null
                        : Places.check(
                                violations,
                                "shipTo",
                                new Coordinates(input.latitude, input.longitude, input.datum),
                                Datum.WGS84);
        return new ShipTo(
                violations.text("shipTo.name", input.name, 255),
                violations.text("shipTo.address", input.address, 1000),
                violations.optionalText("shipTo.phone", input.phone, 64),
                place == null ? null : place.latitude(),
                place == null ? null : place.longitude());
    }

    /** Keeps the address out of logs and messages. */
    @Override
    public String toString() {
        return "ShipToInput[***]";
    }
}
