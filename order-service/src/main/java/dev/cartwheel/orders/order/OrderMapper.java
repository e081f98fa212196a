package dev.cartwheel.orders.order;

import dev.cartwheel.store.IdList;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

@Mapper
interface OrderMapper {
    String FILTERED =
            """
            <script>
            SELECT * FROM orders FORCE INDEX (${index}) WHERE TRUE
            <if test="filter.customer != null">AND customer = #{filter.customer}</if>
            <if test="filter.status != null">AND status = #{filter.status}</if>
            <if test="filter.reference != null">AND reference = #{filter.reference}</if>
            <if test="filter.sale != null">AND sale_id = #{filter.sale}</if>
            """;

    record Revision(long id, int revision) {}

    @Select("SELECT id, revision FROM orders WHERE id IN (${ids})")
    List<Revision> revisions(@Param("ids") IdList ids);

    @Select("SELECT * FROM orders WHERE id = #{id}")
    List<OrderHead> byId(long id);

    @Select(
            "SELECT * FROM orders FORCE INDEX (PRIMARY) WHERE id IN (${ids}) AND status <> 'PENDING'")
    List<OrderHead> notPending(@Param("ids") IdList ids);

    @Select(
            """
            <script>SELECT * FROM orders FORCE INDEX (by_request) WHERE request_key IN
            <foreach collection="keys" item="key" open="(" separator="," close=")">#{key}</foreach>
            <if test="awaitingCommit">LOCK IN SHARE MODE</if>
            </script>\
            """)
    List<OrderHead> byKeys(Collection<String> keys, boolean awaitingCommit);

    @Select(FILTERED + "AND #{before} > id ORDER BY id DESC LIMIT #{limit}</script>")
    List<OrderHead> newestBefore(OrderFilter filter, String index, long before, int limit);

    @Select(
            FILTERED
                    + """
                    AND (updated_at > #{updatedAt} OR (updated_at = #{updatedAt} AND id > #{id}))
                    ORDER BY updated_at, id LIMIT #{limit}</script>\
                    """)
    List<OrderHead> changedAfter(
            OrderFilter filter, String index, Instant updatedAt, long id, int limit);

    @Select(
            "SELECT COUNT(*) < 5000 FROM (SELECT 1 FROM orders FORCE INDEX (${index}) WHERE ${column} = #{value} LIMIT 5000) found")
    boolean isRare(String index, String column, Object value);

    @Select("SELECT * FROM order_line WHERE order_id IN (${ids}) ORDER BY order_id, position")
    List<Line> linesOf(@Param("ids") IdList ids);
}
