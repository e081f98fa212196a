package dev.cartwheel.geo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class DatumTest {
    @Test
    void tiananmenMovesAsChineseMapsShowIt() {
        var satellite = new Place(39.915, 116.404);
        var map = new Place(39.916404, 116.410244);

        assertThat(Datum.GCJ02.fromWgs84(satellite)).isEqualTo(map);
        assertThat(Datum.GCJ02.toWgs84(map).metresTo(satellite)).isLessThan(0.2);
    }

    @Test
    void thereAndBackIsWithinTheRoundingAllOverChina() {
        for (double latitude = 18; latitude < 54; latitude += 0.37) {
            for (double longitude = 73; longitude < 135; longitude += 0.41) {
                var place = new Place(latitude, longitude);
                assertThat(Datum.GCJ02.toWgs84(Datum.GCJ02.fromWgs84(place)).metresTo(place))
                        .isLessThan(0.2);
            }
        }
    }

    @Test
    void nothingMovesFarFromChina() {
        var paris = new Place(48.8584, 2.2945);
        assertThat(Datum.GCJ02.fromWgs84(paris)).isEqualTo(paris);
        assertThat(Datum.GCJ02.toWgs84(paris)).isEqualTo(paris);
    }

    @Test
    void distanceGoesTheShortWayRound() {
        assertThat(new Place(0, 179.5).metresTo(new Place(0, -179.5)))
                .isCloseTo(111_195, within(1.0));
        assertThat(new Place(60, 0).metresTo(new Place(60, 0.01))).isCloseTo(556, within(0.1));
    }
}
