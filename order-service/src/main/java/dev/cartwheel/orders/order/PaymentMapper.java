package dev.cartwheel.orders.order;

import dev.cartwheel.store.IdList;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
public interface PaymentMapper {
    String INSERT =
            """
            INSERT INTO payment (id, order_ref, order_id, reference, amount, currency, outcome, reason, received_at, settled_at)
            VALUES (#{id}, #{orderRef}, #{orderId}, #{reference}, #{amount}, #{currency}, #{outcome}, #{reason},
              #{receivedAt}, #{settledAt})
            """;

    @Insert(INSERT)
    void insert(Payment payment);

    /** Only under the lock of the payment's order. */
    @Insert(
            INSERT
                    + "ON DUPLICATE KEY UPDATE outcome = VALUES(outcome), reason = VALUES(reason), settled_at = VALUES(settled_at)")
    void save(Payment payment);

    @Select("SELECT * FROM payment WHERE order_id IN (${ids}) ORDER BY received_at, id")
    List<Payment> ofOrders(@Param("ids") IdList ids);

    @Select("SELECT * FROM payment WHERE order_ref = #{orderRef} AND reference = #{reference}")
    Optional<Payment> byReference(String orderRef, String reference);

    @Select("SELECT * FROM payment WHERE id = #{id} AND outcome = 'REFUND_DUE' FOR UPDATE")
    Optional<Payment> lockRefund(long id);

    /**
     * @param fewOrders whether the customer's orders are quicker to go through than all refunds
     */
    @Select(
            """
            <script>
            SELECT * FROM payment
            <choose>
              <when test="orderRef != null">FORCE INDEX (by_reference) WHERE order_ref = #{orderRef} AND</when>
              <when test="fewOrders">
                FORCE INDEX (by_order)
                WHERE order_id IN (SELECT o.id FROM orders o FORCE INDEX (by_customer) WHERE o.customer = #{customer}) AND
              </when>
              <when test="settled == false">FORCE INDEX (by_settlement) WHERE</when>
              <otherwise>FORCE INDEX (by_outcome) WHERE</otherwise>
            </choose>
            outcome = 'REFUND_DUE' AND #{before} > id
            <if test="customer != null">AND (SELECT o.customer FROM orders o WHERE o.id = payment.order_id) = #{customer}</if>
            <if test="settled != null">AND settled_at IS <if test="settled">NOT</if> NULL</if>
            ORDER BY id DESC LIMIT #{limit}
            </script>\
            """)
    List<Payment> refunds(
            @Nullable String customer,
            boolean fewOrders,
            @Nullable String orderRef,
            @Nullable Boolean settled,
            long before,
            int limit);
}
