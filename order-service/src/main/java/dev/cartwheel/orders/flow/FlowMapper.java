package dev.cartwheel.orders.flow;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface FlowMapper {
    /**
     * An order's deadline is its reservation plus its pay window, which gives the time to reserve
     * without reading its timeline. One that is still pending counts with its wait so far.
     */
    @Select(
            """
            SELECT elapsed, COUNT(*) AS orders,
                   ROUND(AVG(waited) / 1000) AS mean_ms, ROUND(MAX(waited) / 1000) AS max_ms
            FROM (SELECT TIMESTAMPDIFF(SECOND, #{from}, created_at) AS elapsed,
                         TIMESTAMPDIFF(MICROSECOND, created_at,
                             IF(status = 'PENDING', #{now}, pay_by - INTERVAL pay_within_seconds SECOND)) AS waited
                  FROM orders FORCE INDEX (PRIMARY)
                  WHERE id >= #{lowestId} AND created_at >= #{from}) recent
            GROUP BY elapsed\
            """)
    List<Tally> since(long lowestId, Instant from, Instant now);

    /**
     * @param elapsed whole seconds since the start of the span
     */
    record Tally(int elapsed, long orders, @Nullable Long meanMs, @Nullable Long maxMs) {}

    @Select(
            "SELECT created_at FROM orders FORCE INDEX (by_status) WHERE status = 'PENDING' ORDER BY id LIMIT 1")
    Optional<Instant> oldestPending();

    @Select(
            """
            SELECT COUNT(*) FROM (SELECT 1 FROM payment FORCE INDEX (by_settlement)
              WHERE outcome = 'REFUND_DUE' AND settled_at IS NULL LIMIT 100000) due\
            """)
    long countRefundsDue();
}
