package dev.cartwheel.system.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.options.FilePayload;
import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.simulator.Plan;
import dev.cartwheel.jt808.simulator.Route;
import dev.cartwheel.jt808.simulator.SimulatedTerminal;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.system.SharedStack;
import java.nio.charset.Charset;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ShopPagesTest extends ConsoleTest {
    @Test
    void anOrderIsFoundPaidShippedAndDeliveredAndAnotherCancelledAndRefunded() {
        String customer = SharedStack.unique(MARKUP);
        String sku = stocked(2);
        String first = reservedOrder(customer, sku);
        String second = reservedOrder(customer, sku);
        Tab tab = asOperator("orders");

        tab.fill("Customer", customer);
        tab.press("Search");
        assertThat(tab.row(customer)).hasCount(2);
        tab.follow(first);
        tab.press("Record payment");
        tab.fill("Payment reference", "bank-1", "Amount in CNY", "19.999");
        tab.press("Record payment");
        assertThat(tab.field("Amount in CNY"))
                .hasAccessibleDescription(Pattern.compile("Write an amount such as 19.99"));
        tab.fill("Amount in CNY", "19.99");
        tab.submit("Record payment");
        tab.press("Ship");
        tab.fill("Carrier", "SF", "Tracking number", "SF123");
        tab.submit("Ship");
        tab.press("Confirm delivery");
        assertThat(tab.page.locator(".timeline .done strong"))
                .hasText(new String[] {"Pending", "Reserved", "Paid", "Shipped", "Delivered"});

        pay(second, 1999);
        tab.go("orders/id/" + second);
        assertThat(tab.title()).containsText(second + "Paid");
        tab.press("Cancel order");
        tab.submit("Cancel order");
        tab.follow("19.99");
        tab.press(tab.row(second), "Mark as paid back");
        tab.submit("Mark as paid back");
        assertThat(operator.get("/refunds?settled=true&orderId=" + second).json().path("items"))
                .hasSize(1);
    }

    @Test
    void aFileInGbkIsRefusedByRowThenImportedAndItsStockAdjusted() {
        // Sorts first, so it is on the first page.
        String sku = SharedStack.unique("0");
        String file = "商品编码,名称,价格,币种\n" + sku + "," + MARKUP + ",%s,CNY\n";
        Tab tab = asOperator("stock");

        tab.press("Import CSV");
        tab.field("File").setInputFiles(gbk(file.formatted("19.999")));
        assertThat(tab.field("First lines")).containsText("商品编码");
        assertThat(tab.field("Encoding")).hasValue("GB18030");
        tab.press("Import");
        assertThat(tab.dialog().locator("td")).containsText(new String[] {"2", "price"});
        tab.field("File").setInputFiles(gbk(file.formatted("19.90")));
        tab.submit("Import");

        assertThat(tab.row(sku)).containsText(MARKUP);
        tab.follow(sku);
        assertThat(tab.title()).hasText(MARKUP);
        for (String delta : List.of("12", "-5")) {
            tab.press("Adjust");
            tab.fill("Change in units", delta, "Reason", "count " + delta);
            tab.submit("Adjust");
        }
        assertThat(tab.page.locator("tbody tr"))
                .containsText(new String[] {"count -5", "count 12"});
        assertThat(tab.with(".figures .card", "Available")).hasText("Available7");
        assertThat(operator.stock(sku).available()).isEqualTo(7);
    }

    @Test
    void aSaleIsScheduledBoughtOnAPhoneAndItsParcelFollowedToTheDoor() {
        String sale = SharedStack.unique("sale");
        SimulatedTerminal van = van();
        Tab desk = asOperator("sales");
        desk.press("Schedule a sale");
        desk.fill(
                "Sale id",
                sale,
                "SKU",
                stocked(5),
                "Price",
                "9.9",
                "Units",
                "1",
                "Proof of work, in bits",
                "8");
        desk.submit("Save");
        assertThat(desk.title()).containsText("Scheduled");

        Tab phone = tab("en-GB", 390).signIn(stack.token(SharedStack.unique("张三"), Role.CUSTOMER));
        phone.go("shop/sales/" + sale);
        assertThat(phone.title()).hasText(MARKUP);
        assertThat(phone.page.locator(".clock")).containsText("Opens in00:0");
        assertThat(phone.with("button", "Scheduled")).isDisabled();
        phone.fill("Recipient", "张三", "Address", MARKUP, "Latitude, longitude", "30.2, 120.15");

        desk.press("Edit sale");
        desk.fill(
                "Starts",
                LocalDateTime.now(ZoneOffset.ofHours(8))
                        .truncatedTo(ChronoUnit.MINUTES)
                        .toString());
        desk.submit("Save");
        // The page may have come from one instance, and the ticket be asked of the other.
        for (var instance : stack.instances(Service.ORDER_SERVICE)) {
            Api there = operator.movedTo(instance.url());
            await().atMost(PATIENCE)
                    .until(() ->
                            there.get("/sales/" + sale)
                                    .json()
                                    .path("status")
                                    .asString()
                                    .equals("OPEN"));
        }
        phone.press("Buy now");
        assertThat(phone.title()).containsText("It is yours");
        assertThat(desk.title()).containsText("Sold out");
        assertThat(desk.with(".figures .card", "Winners")).hasText("Winners1");

        String order = phone.page.url().replaceFirst(".*/", "");
        pay(order, 990);
        desk.go("orders/id/" + order);
        desk.press("Ship");
        desk.fill("Terminal number", van.number());
        desk.submit("Ship");
        assertThat(phone.title()).hasText(Pattern.compile("Your parcel is [5-7].* km away"));
        phone.awaitVehicleOnMap();
        van.follow(Route.through(0, new Route.Waypoint(30.2, Plan.HOME.longitude())));
        assertThat(phone.title()).hasText("Your parcel has arrived");
        phone.press("Confirm delivery");
        assertThat(phone.title()).hasText("Delivered");

        desk.go("sales/" + sale);
        desk.press("End now");
        desk.submit("End now");
        assertThat(desk.title()).containsText("Ended");
    }

    private void pay(String order, long amount) {
        operator.post(
                        "/orders/" + order + "/payments",
                        Map.of("reference", "bank-2", "amount", new Api.Money(amount, "CNY")))
                .successful();
    }

    private static FilePayload gbk(String text) {
        return new FilePayload("skus.csv", "text/csv", text.getBytes(Charset.forName("GBK")));
    }
}
