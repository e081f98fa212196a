package dev.cartwheel.system.orders;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.audit.Audit;
import dev.cartwheel.system.Cli;
import org.junit.jupiter.api.Test;

class AuditTest extends ShopTest {
    @Test
    void itNamesEachRowAlteredByHand() {
        String held = reserved(2);
        String paid = reserved(1);
        pay(paid, "p", PRICE).successful();
        assertAuditPasses(stack);

        assertCaught(
                "G3",
                "sku=" + sku,
                "cartwheel_inventory.stock SET available = available %s 1 WHERE sku = '"
                        + sku
                        + "'");
        assertCaught(
                "G3",
                "order=" + held,
                "cartwheel_inventory.ledger SET reserved = reserved %s 1 WHERE order_id = " + held);
        assertCaught(
                "G3",
                "order=" + held,
                "cartwheel_orders.order_line SET quantity = quantity %s 1 WHERE order_id = "
                        + held);
        assertCaught(
                "G1",
                "order=" + held,
                "cartwheel_inventory.reservation SET version = version %s 1 WHERE order_id = "
                        + held);
        assertCaught(
                "G1",
                "order=" + held,
                "cartwheel_orders.orders SET id = id %s 1000000000000000000 WHERE id %% 1000000000000000000 = "
                        + held);
        assertCaught(
                "G6",
                "order=" + paid,
                "cartwheel_orders.payment SET amount = amount %s 1 WHERE order_id = " + paid);
        assertCaught(
                "G10",
                customerName,
                "cartwheel_orders.quota SET used = used %s 1 WHERE name = 'unpaid/"
                        + customerName
                        + "'");
    }

    @Test
    void theCommandFailsOnACorruptRowAndPassesOnceItIsMended() {
        String id = reserved(1);
        execute(
                "UPDATE cartwheel_inventory.reservation SET holding = 'RELEASED' WHERE order_id = "
                        + id);
        Cli.Result corrupt = new Cli(stack).run("audit");
        execute(
                "UPDATE cartwheel_inventory.reservation SET holding = 'RESERVED' WHERE order_id = "
                        + id);

        assertThat(corrupt.status()).isEqualTo(1);
        assertThat(corrupt.out()).contains("order=" + id, "Audit FAILED");
        assertThat(new Cli(stack).run("audit").success()).startsWith("Audit passed");
    }

    private void assertCaught(String guarantee, String named, String update) {
        execute("UPDATE " + update.formatted("+"));
        try {
            assertThat(Audit.run(stack, _ -> {}).findings())
                    .anyMatch(finding ->
                            finding.guarantee().equals(guarantee) && finding.row().contains(named));
        } finally {
            execute("UPDATE " + update.formatted("-"));
        }
    }
}
