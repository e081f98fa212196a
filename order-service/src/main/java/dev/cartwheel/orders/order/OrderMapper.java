package dev.cartwheel.orders.order;

import dev.cartwheel.store.IdList;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface OrderMapper {
    String FILTERED =
            """
            <script>
            SELECT * FROM orders FORCE INDEX (${index}) WHERE TRUE
            <if test="filter.customer != null">AND customer = #{filter.customer}</if>
            <if test="filter.status != null">AND status = #{filter.status}</if>
            <if test="filter.reference != null">AND reference = #{filter.reference}</if>
            """;

    @Insert(
            """
            INSERT INTO orders (id, request_key, fingerprint, customer, status, total_amount, currency, charges, ship_to,
              reference, pay_within_seconds, timeline, version, redrive_at, created_at, updated_at)
            VALUES (#{id}, #{requestKey}, #{fingerprint}, #{customer}, #{status}, #{totalAmount}, #{currency}, #{charges}, #{shipTo},
              #{reference}, #{payWithinSeconds}, #{timeline}, #{version}, #{redriveAt}, #{createdAt}, #{updatedAt})""")
    void insert(OrderHead order);

    @Insert(
            """
            INSERT INTO order_line (order_id, position, id, sku, quantity, unit_amount)
            VALUES (#{orderId}, #{position}, #{id}, #{sku}, #{quantity}, #{unitAmount})""")
    void insertLine(Line line);

    @Select("SELECT * FROM orders WHERE id = #{id}")
    List<OrderHead> byId(long id);

    @Select(
            "SELECT * FROM orders FORCE INDEX (PRIMARY) WHERE id IN (${ids}) AND status <> 'PENDING'")
    List<OrderHead> notPending(@Param("ids") IdList ids);

    @Select(
            """
            <script>SELECT * FROM orders WHERE request_key IN
            <foreach collection="keys" item="key" open="(" separator="," close=")">#{key}</foreach>
            </script>""")
    List<OrderHead> byKeys(@Param("keys") Set<String> keys);

    @Select("SELECT * FROM orders WHERE request_key = #{key} LOCK IN SHARE MODE")
    List<OrderHead> byKeyAwaitingCommit(String key);

    @Select(FILTERED + "AND #{before} > id ORDER BY id DESC LIMIT #{limit}</script>")
    List<OrderHead> newestBefore(OrderFilter filter, String index, long before, int limit);

    @Select(
            FILTERED
                    + """
            AND (updated_at > #{updatedAt} OR (updated_at = #{updatedAt} AND id > #{id}))
            ORDER BY updated_at, id LIMIT #{limit}</script>""")
    List<OrderHead> changedAfter(
            OrderFilter filter, String index, Instant updatedAt, long id, int limit);

    @Select("SELECT * FROM order_line WHERE order_id IN (${ids}) ORDER BY order_id, position")
    List<Line> linesOf(@Param("ids") IdList ids);

    /** Only a pending order moves, so a repeated or late answer changes nothing. */
    @Update(
            """
            UPDATE orders FORCE INDEX (PRIMARY)
            SET status = #{step.status}, reason = #{reason}, updated_at = #{step.at}, redrive_at = NULL,
                pay_by = IF(#{step.status} = 'RESERVED', #{step.at} + INTERVAL pay_within_seconds SECOND, NULL),
                timeline = JSON_MERGE_PRESERVE(timeline, #{appended})
            WHERE id IN (${ids}) AND status = 'PENDING'""")
    void settle(IdList ids, Timeline.Step step, Timeline appended, @Nullable String reason);

    @Select(
            "SELECT * FROM orders FORCE INDEX (by_redrive) WHERE redrive_at <= #{now} ORDER BY redrive_at LIMIT #{limit}")
    List<OrderHead> unanswered(Instant now, int limit);

    /** Waits as long again as the order has waited so far, within the given bounds. */
    @Update(
            """
            UPDATE orders FORCE INDEX (PRIMARY)
            SET redrive_at = #{now} + INTERVAL
              LEAST(GREATEST(TIMESTAMPDIFF(SECOND, updated_at, #{now}), #{leastSeconds}), #{mostSeconds}) SECOND
            WHERE id IN (${ids}) AND redrive_at IS NOT NULL""")
    void postponeRedrive(IdList ids, Instant now, long leastSeconds, long mostSeconds);
}
