package dev.cartwheel.jt808.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class RouteTest {
    private static final Route.Waypoint START = new Route.Waypoint(60, 10);
    private static final Route.Waypoint EAST = new Route.Waypoint(60, 10.02);

    @Test
    void aVehicleDrivesAtItsSpeedAndParksAtTheEnd() {
        Route route = Route.through(36, START, EAST);

        Route.Fix halfway = route.after(55_597);
        assertThat(halfway.point().longitude()).isCloseTo(10.01, within(1e-5));
        assertThat(halfway.heading()).isEqualTo(90);
        assertThat(route.after(200_000).point()).isEqualTo(EAST);
        assertThat(route.after(200_000).speedKmh()).isZero();
    }

    @Test
    void aRepeatingRouteComesBack() {
        Route route = new Route(List.of(START, EAST), 36, true);

        assertThat(route.after(150_000).heading()).isEqualTo(270);
        assertThat(route.after(222_390 + 55_597).point().longitude())
                .isCloseTo(10.01, within(1e-5));
    }
}
