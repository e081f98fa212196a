package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.layout.Entry;
import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Items;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Where a simulated vehicle is and what state it is in. */
final class Vehicle {
    /** A vendor item that numbers the reports, so that no two have the same bytes. */
    private static final Key<Long> SEQUENCE = Key.u32(0xE1, "sequence");

    private final Version version;
    private Route route;
    private long setOffAt;
    private double earlierRoutesM;
    long alarm;
    boolean doorsLocked;

    Vehicle(Version version, Route route) {
        this.version = version;
        this.route = route;
    }

    void follow(Route next, long now) {
        earlierRoutesM += route.after(now - setOffAt).travelledM();
        route = next;
        setOffAt = now;
    }

    Location locate(long now, Instant time, long sequence) {
        Route.Fix fix = route.after(now - setOffAt);
        double latitude = Math.round(fix.point().latitude() * 1e6) / 1e6;
        double longitude = Math.round(fix.point().longitude() * 1e6) / 1e6;
        long status =
                Status.IGNITION_ON.mask()
                        | Status.FIXED.mask()
                        | Status.hemispheres(latitude, longitude)
                        | (doorsLocked ? Status.DOORS_LOCKED.mask() : 0);
        var extras = new ArrayList<Entry<?>>();
        extras.add(
                Items.MILEAGE_KM.with(
                        Math.round((earlierRoutesM + fix.travelledM()) / 100) / 10.0));
        if (version != Version.V2011) extras.add(Items.SATELLITES.with(12));
        extras.add(SEQUENCE.with(sequence & 0xFFFF_FFFFL));
        return new Location(
                alarm,
                status,
                latitude,
                longitude,
                20,
                Math.round(fix.speedKmh() * 10) / 10.0,
                fix.heading(),
                time,
                List.copyOf(extras));
    }

    Location locate(long now) {
        return locate(now, Instant.now(), 0);
    }
}
