package dev.cartwheel.jt808;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.SimulatedFleet;
import dev.cartwheel.servers.Loopback;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatedFleetTest extends GatewayTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMixedFleetReportsAndTakesPhotos(boolean udp) throws InterruptedException {
        Plan plan =
                Plan.forGateway(new InetSocketAddress(Loopback.ADDRESS, PORT))
                        .firstNumber(udp ? 13_500_000_000L : 13_600_000_000L)
                        .terminals(9)
                        .versions(Version.values())
                        .udp(udp)
                        .reportEvery(Duration.ofMillis(20))
                        .timesFrom(ago(1000))
                        .reportsEach(20);
        plan.numbers().forEach(each -> API.put("/terminals/" + each, "{plate:'A1'}").ok());
        SimulatedFleet fleet = closing(plan.start());
        assertThat(fleet.awaitFinished(Duration.ofSeconds(45))).isTrue();

        for (String each : plan.numbers()) {
            track(each, 20);
            assertThat(
                            API.ended(API.command(each, "{messageId:'0x8801',body:{channel:1}}"))
                                    .path("status")
                                    .asString())
                    .isEqualTo("SUCCEEDED");
            items("/terminals/" + each + "/photos", 1);
        }
    }
}
