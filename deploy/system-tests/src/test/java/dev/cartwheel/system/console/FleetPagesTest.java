package dev.cartwheel.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.cartwheel.jt808.protocol.location.Alarm;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.system.SharedStack;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class FleetPagesTest extends ConsoleTest {
    @Test
    void aVanIsFoundCommandedPhotographedAndPlayedBackAndItsAlarmAcknowledged() {
        SimulatedTerminal van = van();
        Tab tab = asOperator("fleet");

        tab.fill("Find by plate or number", "0" + van.number());
        assertThat(tab.page.locator(".entry")).hasText(MARKUP + van.number() + "40 km/h");
        tab.awaitVehicleOnMap();
        tab.follow(van.number());
        assertThat(tab.title()).hasText(MARKUP + "Online");

        tab.press("Send text");
        tab.fill("Text for the driver", "请返回仓库");
        tab.submit("Send");
        tab.press("Ask for position");
        tab.press("Take a photo");
        assertThat(tab.row("0x8300")).containsText("Succeeded");
        assertThat(van.commands().toString()).contains("请返回仓库");
        assertThat(tab.row("0x8201")).containsText("0x0201");
        assertThat(tab.page.locator(".photos img")).hasJSProperty("naturalWidth", 320);

        tab.press("Play back a track");
        tab.submit("Play");
        Locator slider = tab.field("Position in the track");
        assertThat(slider.getAttribute("max")).isNotEqualTo("0");
        assertThat(slider).hasValue(slider.getAttribute("max"));

        van.raise(Alarm.EMERGENCY);
        tab.go("fleet/alarms");
        Locator alarm = tab.row(van.number() + "Emergency");
        tab.press(alarm, "Acknowledge");
        assertThat(alarm).hasCount(0);
        assertThat(
                        operator.get("/terminals/" + van.number() + "/alarms")
                                .json()
                                .at("/items/0/acknowledgedBy")
                                .asString())
                .isEqualTo("olga");
    }

    @Test
    void fencesAreDrawnByKeyboardAndByMouse() {
        SimulatedTerminal van = van();
        String circle = SharedStack.unique("circle");
        String polygon = SharedStack.unique("polygon");
        Tab tab = asOperator("fleet/fences");
        tab.awaitVehicleOnMap();
        Locator map = tab.page.locator(".map-pane");

        tab.with("button", "Draw a circle").press("Enter");
        tab.page.keyboard().press("Enter");
        // The map pans for a quarter of a second, which a look from here could miss.
        map.evaluate(
                """
                pane => new MutationObserver(() => {
                  if (pane.querySelector('.leaflet-pan-anim')) document.body.dataset.panned = 'yes';
                }).observe(pane, { subtree: true, attributeFilter: ['class'] })\
                """);
        tab.page.keyboard().press("ArrowUp");
        assertThat(tab.page.locator("body")).hasAttribute("data-panned", "yes");
        assertThat(map.locator(".leaflet-pan-anim")).hasCount(0);
        tab.page.keyboard().press("Enter");
        tab.fill(
                "Fence id",
                circle,
                "Name",
                MARKUP,
                "Radius in metres",
                "1000000",
                "Terminal number",
                van.number());
        tab.submit("Save");
        assertThat(tab.row(circle)).containsText(van.number() + "Entered");
        tab.press(tab.with(".entry", MARKUP), "Delete");
        tab.submit("Delete");
        assertThat(operator.get("/geofences/" + circle).status()).isEqualTo(404);

        tab.press("Draw a polygon");
        for (int[] corner : new int[][] {{100, 150}, {300, 150}, {300, 300}}) {
            map.click(new Locator.ClickOptions().setPosition(corner[0], corner[1]));
        }
        tab.press("Finish");
        tab.fill("Fence id", polygon);
        tab.submit("Save");
        JsonNode corners =
                operator.get("/geofences/" + polygon).successful().json().path("polygon");
        operator.delete("/geofences/" + polygon).successful();
        assertThat(corners).hasSize(3);
        assertThat(corners.at("/1/longitude").asDouble())
                .isGreaterThan(corners.at("/0/longitude").asDouble());
        assertThat(corners.at("/2/latitude").asDouble())
                .isLessThan(corners.at("/1/latitude").asDouble());
    }

    @Test
    void theDecoderReadsAFrameAndNamesABadOne() {
        Tab tab = asOperator("fleet/decoder");

        tab.press("Try an example");
        assertThat(tab.card("0x0200 Location")).containsText("\"latitude\": 30.25");
        tab.fill("Frames in hex, one a line", "7e 00 02 00 00 01 38 00 00 00 00 00 01 ff 7e");
        tab.press("Decode");
        assertThat(tab.card("Not a frame")).containsText("checksum");
        assertThat(operator.post("/frame-decodings", Map.of("hex", "7e\n".repeat(201))).status())
                .isEqualTo(400);
    }
}
