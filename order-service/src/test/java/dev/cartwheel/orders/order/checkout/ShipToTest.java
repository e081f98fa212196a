package dev.cartwheel.orders.order.checkout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.web.Violations;
import org.junit.jupiter.api.Test;

class ShipToTest {
    @Test
    void anAddressDoesNotPrintItself() {
        var given = new ShipToInput("Li Wei", "1 Lake Road", "555 0100", 30.25, 120.15, null);

        assertThat(given + " " + ShipToInput.check(new Violations(), given))
                .doesNotContain("Li Wei", "Lake", "555", "30.25", "120.15");
    }
}
