package dev.cartwheel.orders.order.checkout;

import dev.cartwheel.orders.order.Charges;
import dev.cartwheel.orders.order.Line;
import dev.cartwheel.orders.order.OrderHead;
import dev.cartwheel.orders.order.ShipTo;
import dev.cartwheel.orders.order.Timeline;
import java.time.Instant;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.jspecify.annotations.Nullable;

@Mapper
interface NewOrderMapper {
    /** Flat, because MyBatis reads a nested property several times more slowly. */
    record Row(
            long id,
            String requestKey,
            String fingerprint,
            String customer,
            long totalAmount,
            String currency,
            Charges charges,
            ShipTo shipTo,
            @Nullable String reference,
            @Nullable String saleId,
            int payWithinSeconds,
            Timeline timeline,
            Instant dueAt,
            Instant createdAt) {
        static Row of(OrderHead order, Instant dueAt) {
            return new Row(
                    order.id(),
                    order.requestKey(),
                    order.fingerprint(),
                    order.customer(),
                    order.totalAmount(),
                    order.currency(),
                    order.charges(),
                    order.shipTo(),
                    order.reference(),
                    order.saleId(),
                    order.payWithinSeconds(),
                    order.timeline(),
                    dueAt,
                    order.createdAt());
        }
    }

    @Insert(
            """
            INSERT INTO orders (id, request_key, fingerprint, customer, total_amount, currency, charges, ship_to,
              reference, sale_id, pay_within_seconds, timeline, due_at, created_at, updated_at)
            VALUES (#{id}, #{requestKey}, #{fingerprint}, #{customer}, #{totalAmount}, #{currency}, #{charges}, #{shipTo},
              #{reference}, #{saleId}, #{payWithinSeconds}, #{timeline}, #{dueAt}, #{createdAt}, #{createdAt})\
            """)
    void insert(Row order);

    @Insert(
            """
            INSERT INTO order_line (order_id, position, id, sku, quantity, unit_amount)
            VALUES (#{orderId}, #{position}, #{id}, #{sku}, #{quantity}, #{unitAmount})\
            """)
    void insertLine(Line line);
}
