package dev.cartwheel.orders.order.lifecycle;

import dev.cartwheel.orders.order.Shipment;
import dev.cartwheel.orders.order.Status;
import dev.cartwheel.orders.order.Timeline;
import dev.cartwheel.store.IdList;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface LifecycleMapper {
    String LOCK =
            """
            SELECT id, customer, reference, sale_id, total_amount, currency, pay_within_seconds, status, reason, pay_by,
              version, confirmed, due_at, has_payments, shipment, created_at, updated_at
            FROM orders FORCE INDEX (PRIMARY) WHERE id IN (${ids}) ORDER BY id FOR UPDATE
            """;

    /**
     * New values that many orders can share, as those of one batch mostly do.
     *
     * @param updatedAt null if the API would show no difference
     */
    record Values(
            Status status,
            @Nullable String reason,
            @Nullable Instant payBy,
            int version,
            boolean confirmed,
            @Nullable Instant dueAt,
            boolean hasPayments,
            @Nullable Shipment shipment,
            Timeline newSteps,
            @Nullable Instant updatedAt) {
        static Values of(OrderState order) {
            Standing after = order.after();
            // A stored deadline never changes, so leaving it out lets more orders share the update.
            Instant newPayBy = order.before().payBy() == null ? after.payBy() : null;
            return new Values(
                    after.status(),
                    after.reason(),
                    newPayBy,
                    after.version(),
                    after.confirmed(),
                    after.dueAt(),
                    after.hasPayments(),
                    after.shipment(),
                    new Timeline(order.newSteps()),
                    order.isVisiblyChanged() ? after.updatedAt() : null);
        }
    }

    @Select(LOCK)
    List<Standing> lock(@Param("ids") IdList ids);

    @Select(LOCK + "SKIP LOCKED")
    List<Standing> lockIfFree(@Param("ids") IdList ids);

    @Select(
            "SELECT id FROM orders FORCE INDEX (by_due_time) WHERE due_at <= #{now} ORDER BY due_at LIMIT #{limit}")
    List<Long> due(Instant now, int limit);

    @Update(
            """
            UPDATE orders FORCE INDEX (PRIMARY)
            SET status = #{to.status}, reason = #{to.reason}, pay_by = COALESCE(pay_by, #{to.payBy}),
                version = #{to.version}, confirmed = #{to.confirmed}, due_at = #{to.dueAt},
                has_payments = #{to.hasPayments}, shipment = #{to.shipment},
                timeline = JSON_MERGE_PRESERVE(timeline, #{to.newSteps}),
                revision = revision + (#{to.updatedAt} IS NOT NULL), updated_at = COALESCE(#{to.updatedAt}, updated_at)
            WHERE id IN (${ids})\
            """)
    void update(IdList ids, Values to);
}
