package dev.cartwheel.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ReducedMotion;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Tools;
import dev.cartwheel.system.SharedStack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A tab of the one Chromium, in a profile of its own. Closing it fails the test if a script threw,
 * the Content-Security-Policy refused something, or a request went to anyone but the gateway or the
 * issuer.
 */
final class Tab implements AutoCloseable {
    private static final double PATIENCE_MS = 60_000;
    private static Browser browser;

    final Page page;
    final List<String> requests = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private final String origin;

    Tab(Stack stack, String locale, int width) {
        origin = stack.gateway().toString();
        page =
                browser()
                        .newPage(
                                new Browser.NewPageOptions()
                                        .setLocale(locale)
                                        .setViewportSize(width, 900)
                                        // Not the server's zone, so that a time sent in the wrong
                                        // one shows.
                                        .setTimezoneId("Asia/Shanghai")
                                        .setReducedMotion(ReducedMotion.REDUCE));
        page.setDefaultTimeout(PATIENCE_MS);
        page.onPageError(faults::add);
        // Unanswered, the question about a sign-in link would be dismissed.
        page.onDialog(dialog -> dialog.accept());
        page.onRequest(request -> requests.add(request.url()));
        page.onConsoleMessage(message -> {
            // The browser logs each refusal of the API in these words.
            if (message.type().equals("error")
                    && !message.text().startsWith("Failed to load resource")) {
                faults.add(message.text());
            }
        });
    }

    Tab signIn(String token) {
        page.navigate(origin + "/console/#token=" + token);
        page.locator(".rail").waitFor();
        return this;
    }

    void go(String fragment) {
        page.navigate(origin + "/console/#/" + fragment);
    }

    /** Presses the one button of that name: in the dialog, if one is open. */
    void press(String name) {
        press(scope(), name);
    }

    void press(Locator within, String name) {
        within.getByRole(
                        AriaRole.BUTTON,
                        new Locator.GetByRoleOptions().setName(name).setExact(true))
                .click();
    }

    /** Presses a dialog's button, and waits for the dialog to close. */
    void submit(String name) {
        press(dialog(), name);
        assertThat(dialog()).hasCount(0);
    }

    void follow(String link) {
        page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(link)).first().click();
    }

    Locator field(String label) {
        return scope().getByLabel(label, new Locator.GetByLabelOptions().setExact(true));
    }

    void fill(String... labelsAndValues) {
        for (int i = 0; i < labelsAndValues.length; i += 2)
            field(labelsAndValues[i]).fill(labelsAndValues[i + 1]);
    }

    Locator dialog() {
        return page.locator("dialog");
    }

    Locator title() {
        return page.locator("h1");
    }

    Locator row(String text) {
        return with("tbody tr", text);
    }

    Locator card(String text) {
        return with(".card", text);
    }

    Locator with(String selector, String text) {
        return page.locator(selector, new Page.LocatorOptions().setHasText(text));
    }

    /** Waits for a map to have something painted on the canvas of its vehicles. */
    void awaitVehicleOnMap() {
        await().pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .until(() ->
                        (Boolean)
                                page.locator("canvas.sheet")
                                        .last()
                                        .evaluate(
                                                "sheet => sheet.width > 0 && sheet.getContext('2d').getImageData(0, 0, sheet.width, sheet.height).data.some(Boolean)"));
    }

    @Override
    public void close() {
        page.close();
        assertThat(faults).isEmpty();
        assertThat(requests)
                .allMatch(url ->
                        url.replaceFirst("^blob:", "").startsWith(origin + "/")
                                || url.startsWith(SharedStack.ISSUER.url() + "/"));
    }

    private Locator scope() {
        return dialog().count() > 0 ? dialog() : page.locator("body");
    }

    private static Browser browser() {
        if (browser != null) return browser;
        try {
            Command chromium = Tools.chromium();
            var environment = new HashMap<>(System.getenv());
            environment.putAll(chromium.environment());
            PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
            // Playwright's driver closes the browser when this JVM ends.
            browser =
                    Playwright.create(
                                    new Playwright.CreateOptions()
                                            .setEnv(
                                                    Map.of(
                                                            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
                                                            "1")))
                            .chromium()
                            .launch(
                                    new BrowserType.LaunchOptions()
                                            .setExecutablePath(
                                                    Path.of(chromium.arguments().getFirst()))
                                            .setEnv(environment)
                                            .setArgs(
                                                    List.of(
                                                            "--disable-gpu",
                                                            "--disable-quic",
                                                            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
            return browser;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
