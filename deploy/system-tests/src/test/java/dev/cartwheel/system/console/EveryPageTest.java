package dev.cartwheel.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.RequestOptions;
import dev.cartwheel.auth.Role;
import dev.cartwheel.system.SharedStack;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class EveryPageTest extends ConsoleTest {
    @Test
    void everyPageLoadsInChineseAndFitsAPhone() {
        String sku = stocked(1);
        String order = reservedOrder(SharedStack.unique("w".repeat(200)), sku);
        Tab tab = tab("zh-CN", 360).signIn(stack.token("olga", Role.OPERATOR));
        String pages =
                "overview orders orders/refunds orders/id/%s stock stock/%s sales fleet fleet/alarms fleet/fences fleet/refusals fleet/decoder fleet/vehicles/%s traffic traffic/rules dead-letters webhooks shop";

        for (String page : pages.formatted(order, sku, van().number()).split(" ", -1)) {
            tab.page.evaluate("document.querySelector('main').replaceChildren()");
            tab.go(page);
            assertThat(tab.title()).hasText(Pattern.compile("[一-龥]|Webhook"));
            assertThat(tab.page.locator(".loading")).hasCount(0);
            assertThat(tab.page.locator("[role=alert]").allInnerTexts()).as(page).isEmpty();
            assertThat(tab.page.evaluate("document.documentElement.scrollWidth"))
                    .as(page)
                    .isEqualTo(360);
        }
        tab.press("English");
        assertThat(tab.title()).hasText("Flash sales");
    }

    @Test
    void aListSaysWhenItIsLoadingFailingEmptyAndOutOfDate() {
        Tab tab = asOperator("webhooks");
        List<Route> held = new ArrayList<>();
        tab.page.route("**/api/v1/orders?customer*", held::add);
        tab.go("orders?customer=" + SharedStack.unique("nobody"));
        tab.page.waitForCondition(() -> !held.isEmpty());
        assertThat(tab.page.locator(".card .loading")).isVisible();

        held.getFirst().abort();
        assertThat(tab.page.locator(".state")).containsText("Unreachable");
        tab.press("Try again");
        tab.page.waitForCondition(() -> held.size() == 2);
        held.getLast().resume();
        assertThat(tab.page.locator(".state")).containsText("No order matches");

        tab.page.waitForCondition(() -> held.size() == 3);
        held.getLast().abort();
        assertThat(tab.page.locator(".notice")).containsText("may be out of date");
        assertThat(tab.page.locator(".state")).containsText("No order matches");
    }

    @Test
    void theKeyboardKeepsItsRowWhileAListShiftsUnderIt() {
        String customer = SharedStack.unique("ann");
        String sku = stocked(2);
        String older = reservedOrder(customer, sku);
        Tab tab = asOperator("orders?customer=" + customer);
        tab.row(older).locator("a").focus();

        assertThat(tab.row(reservedOrder(customer, sku))).isVisible();
        tab.page.keyboard().press("Enter");

        assertThat(tab.title()).containsText(older);
    }

    @Test
    void theGatewayServesTheConsolesFilesWithTagsAndNothingElse() {
        var client = tab("en-GB", 1280).page.request();
        String script = stack.gateway() + "/console/main.js";
        String tag = client.get(script).headers().get("etag");

        assertThat(
                        client.get(script, RequestOptions.create().setHeader("If-None-Match", tag))
                                .status())
                .isEqualTo(304);
        assertThat(client.get(stack.gateway() + "/console").text()).contains("/console/main.js");
        assertThat(client.get(stack.gateway() + "/console/..%2Fapplication.yaml").status())
                .isEqualTo(404);
    }

    @Test
    void theBrowserRefusesToParseMarkupEvenIfAScriptAsks() {
        var tab = new Tab(stack, "en-GB", 1280).signIn(stack.token("olga", Role.OPERATOR));
        try {
            // The map is the one part with a policy that lets any string through.
            tab.page.locator(".leaflet-control-scale-line").waitFor();
            assertThatThrownBy(() ->
                            tab.page.evaluate(
                                    "markup => { document.body.innerHTML = markup; }", MARKUP))
                    .isInstanceOf(PlaywrightException.class)
                    .hasMessageContaining("TrustedHTML");
        } finally {
            tab.page.close();
        }
    }
}
