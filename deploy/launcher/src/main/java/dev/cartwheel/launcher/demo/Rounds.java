package dev.cartwheel.launcher.demo;

import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.Route;
import dev.cartwheel.launcher.api.Api;
import java.util.HashMap;
import java.util.Map;

/**
 * Where the demo's customers live: on the rounds that {@code jt808 simulate} gives its vehicles.
 */
final class Rounds {
    static final int VANS = 30;

    /** About 350 m, which a van covers while one watches. */
    private static final double APPROACH_DEGREES = 0.0032;

    private Rounds() {}

    static int vanOf(int customer) {
        return customer % VANS;
    }

    /** The others live some minutes further on. */
    static boolean livesAtFirstStop(int customer) {
        return customer / VANS % 2 == 0;
    }

    static Map<String, Object> addressOf(int customer) {
        Route.Waypoint door = stop(vanOf(customer), livesAtFirstStop(customer) ? 0 : 2);
        var address = new HashMap<String, Object>(Api.SHIP_TO);
        address.put("latitude", door.latitude());
        address.put("longitude", door.longitude());
        return address;
    }

    static Route.Waypoint garageOf(int van) {
        Route.Waypoint first = stop(van, 0);
        return new Route.Waypoint(first.latitude() - APPROACH_DEGREES, first.longitude());
    }

    static Route.Waypoint stop(int van, int number) {
        return Route.around(Plan.HOME, 0, van).waypoints().get(number);
    }
}
