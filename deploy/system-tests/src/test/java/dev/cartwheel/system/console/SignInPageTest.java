package dev.cartwheel.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.system.Cli;
import dev.cartwheel.system.MockIssuer;
import dev.cartwheel.system.SharedStack;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class SignInPageTest extends ConsoleTest {
    @Test
    void thePrintedLinkSignsInAndLeavesItsTokenInNoAddress() {
        String link = new Cli(stack).run("console", "--subject", "ann").success().strip();
        String token = link.substring(link.indexOf("#token=") + "#token=".length());
        Tab tab = tab("en-GB", 1280);

        tab.page.navigate(link);

        assertThat(tab.title()).hasText("Overview");
        assertThat(tab.page.locator(".who")).hasText("ann");
        assertThat(
                        tab.page
                                .context()
                                .newCDPSession(tab.page)
                                .send("Page.getNavigationHistory")
                                .getAsJsonArray("entries"))
                .noneMatch(
                        entry -> entry.getAsJsonObject().get("url").getAsString().contains(token));
        assertThat(tab.requests).noneMatch(url -> url.contains(token));

        tab.press("Sign out");
        assertThat(tab.title()).hasText("Sign in");
        tab.page.navigate(link + "x");
        assertThat(tab.page.locator(".notice")).hasText("Your sign-in is no longer valid.");
    }

    @Test
    void theIssuerSignsInWithPkceAndRenewsAnExpiredToken() {
        Tab tab = tab("en-GB", 1280);
        tab.page.navigate(stack.gateway() + "/console/?code=any&state=of-somebody-else");
        assertThat(tab.page.locator(".notice"))
                .hasText("That sign-in was not started in this tab.");

        tab.go("webhooks");
        tab.press("Sign in");
        assertThat(tab.title()).hasText("Webhooks");
        assertThat(tab.page.locator(".who")).hasText(MockIssuer.OPERATOR);
        assertThat(tab.page).hasURL(stack.gateway() + "/console/#/webhooks");

        String sku = stocked(7);
        expireToken(tab);
        tab.go("stock/" + sku);
        assertThat(tab.with(".figures .card", "Available")).hasText("Available7");

        SharedStack.ISSUER.revokeRefreshTokens();
        expireToken(tab);
        assertThat(tab.title()).hasText("Sign in");
    }

    private static void expireToken(Tab tab) {
        tab.page.evaluate(
                "token => sessionStorage.setItem('token', token)",
                SharedStack.ISSUER.accessToken(Instant.now().minusSeconds(60)));
    }
}
