package dev.cartwheel.inventory.reservation;

import dev.cartwheel.events.InventoryAnswer;
import dev.cartwheel.events.InventoryRequest;
import dev.cartwheel.events.OrderEvent;
import dev.cartwheel.events.SaleEvent;
import dev.cartwheel.inventory.stock.StockBook;
import java.util.Map;

/**
 * Reservations and earmarks in memory, and the rule that answers one request from them. It touches
 * no store.
 */
public record Decisions(
        Map<Long, Reservation> reservations, Map<String, Earmark> earmarks, StockBook book) {
    /** A duplicate changes nothing, but is answered again: the first answer may have been lost. */
    public InventoryAnswer answer(InventoryRequest request) {
        return switch (request) {
            case SaleEvent sale -> {
                Earmark earmark = Earmark.decide(earmarks.get(sale.saleId()), sale, book);
                earmarks.put(sale.saleId(), earmark);
                yield earmark.reply();
            }
            case OrderEvent order -> {
                Reservation before = reservations.get(order.orderId());
                Earmark earmark = order.saleId() == null ? null : earmarks.get(order.saleId());
                Reservation decided =
                        Reservation.decide(
                                before, order, earmark != null && earmark.isLive(), book);
                reservations.put(order.orderId(), decided);
                if (earmark != null) {
                    earmarks.put(earmark.saleId(), earmark.after(before, decided, order, book));
                }
                yield decided.reply();
            }
        };
    }
}
