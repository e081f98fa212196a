package dev.cartwheel.orders.webhook;

import dev.cartwheel.store.IdList;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/**
 * Indexes are named throughout: these tables go from empty to huge faster than their statistics.
 */
@Mapper
interface DeliveryMapper {
    String BY_ID = " webhook_delivery FORCE INDEX (PRIMARY) ";
    String BY_STATUS = " webhook_delivery FORCE INDEX (by_status) ";

    record Version(long id, int version) {}

    @Insert(
            """
            INSERT INTO webhook_delivery (webhook, id, message_id, type, payload, status, failures, version, due_at, give_up_at, created_at)
            VALUES (#{webhook}, #{id}, #{messageId}, #{type}, #{payload}, #{status}, #{failures}, #{version}, #{dueAt}, #{giveUpAt}, #{createdAt})
            ON DUPLICATE KEY UPDATE version = version\
            """)
    void insertUnlessKnown(Delivery delivery);

    /** One index dive each. A join or a GROUP BY would read every row. */
    @Select(
            """
            <script><foreach collection="webhooks" item="webhook" separator=" UNION ALL ">
            (SELECT webhook FROM webhook_delivery FORCE INDEX (by_due_time)
            WHERE webhook = #{webhook} AND #{now} >= due_at LIMIT 1)
            </foreach></script>\
            """)
    List<Long> withAnyDue(List<Long> webhooks, Instant now);

    @Select(
            """
            SELECT * FROM webhook_delivery FORCE INDEX (by_due_time)
            WHERE webhook = #{webhook} AND due_at <= #{now} AND (id IN (${except})) IS NOT TRUE
            ORDER BY due_at, id LIMIT #{limit}\
            """)
    List<Delivery> due(long webhook, Instant now, IdList except, int limit);

    @Select(
            "SELECT id, version FROM"
                    + BY_ID
                    + "WHERE webhook = #{webhook} AND id IN (${ids}) FOR UPDATE")
    List<Version> lock(long webhook, IdList ids);

    @Update(
            "UPDATE"
                    + BY_ID
                    + "SET status = #{status}, due_at = NULL, version = version + 1 WHERE webhook = #{webhook} AND id IN (${ids})")
    void finish(long webhook, IdList ids, Delivery.State status);

    @Update(
            """
            UPDATE webhook_delivery SET due_at = #{dueAt}, failures = failures + 1, version = version + 1
            WHERE webhook = #{webhook} AND id = #{id}\
            """)
    void postpone(long webhook, long id, Instant dueAt);

    @Update(
            """
            UPDATE webhook_delivery
            SET status = 'PENDING', due_at = #{now}, give_up_at = #{giveUpAt}, failures = 0, version = version + 1
            WHERE webhook = #{webhook} AND id = #{id}\
            """)
    void restart(long webhook, long id, Instant now, Instant giveUpAt);

    @Update(
            """
            UPDATE webhook_delivery SET status = 'DISCARDED', due_at = NULL, version = version + 1
            WHERE webhook = #{webhook} AND id = #{id} AND status <> 'SUCCEEDED'\
            """)
    int discard(long webhook, long id);

    @Select("SELECT * FROM webhook_delivery WHERE webhook = #{webhook} AND id = #{id}")
    Optional<Delivery> find(long webhook, long id);

    @Select(
            "SELECT * FROM"
                    + BY_ID
                    + "WHERE webhook = #{webhook} AND id < #{before} ORDER BY id DESC LIMIT #{limit}")
    List<Delivery> newest(long webhook, long before, int limit);

    @Select(
            "SELECT * FROM"
                    + BY_STATUS
                    + "WHERE webhook = #{webhook} AND status = #{status} AND id < #{before} ORDER BY id DESC LIMIT #{limit}")
    List<Delivery> newestWith(long webhook, Delivery.State status, long before, int limit);

    @Insert(
            """
            INSERT INTO webhook_attempt (delivery, id, at, duration_ms, status, response, error)
            VALUES (#{it.delivery}, #{id}, #{it.at}, #{it.durationMs}, #{it.status}, #{it.response}, #{it.error})\
            """)
    void insertAttempt(long id, Attempt it);

    @Select(
            """
            SELECT delivery, at, duration_ms, status, response, error FROM (
                SELECT *, ROW_NUMBER() OVER (PARTITION BY delivery ORDER BY id DESC) AS age
                FROM webhook_attempt WHERE delivery IN (${deliveries})) numbered
            WHERE age <= #{limit} ORDER BY at, id\
            """)
    List<Attempt> latestAttempts(IdList deliveries, int limit);

    @Select("SELECT webhook FROM" + BY_ID + "WHERE webhook > #{after} ORDER BY webhook LIMIT 1")
    @Nullable Long nextWithDeliveries(long after);

    @Select("SELECT COUNT(*) FROM" + BY_STATUS + "WHERE webhook = #{webhook}")
    long count(long webhook);

    @Select(
            "SELECT COUNT(*) FROM"
                    + BY_STATUS
                    + "WHERE webhook = #{webhook} AND status = 'PENDING'")
    long countPending(long webhook);

    /** The inner limit keeps the search short when nothing is old enough. */
    @Select(
            "SELECT id FROM (SELECT id, created_at FROM"
                    + BY_STATUS
                    + "WHERE webhook = #{webhook} AND status = #{status} ORDER BY id LIMIT #{limit}) oldest WHERE created_at <= #{createdBy}")
    List<Long> oldest(long webhook, Delivery.State status, Instant createdBy, long limit);

    @Delete(
            "DELETE webhook_delivery FROM"
                    + BY_ID
                    + "WHERE webhook = #{webhook} AND status = #{status} AND id IN (${ids})")
    int delete(long webhook, Delivery.State status, IdList ids);

    @Delete(
            """
            DELETE webhook_attempt FROM webhook_attempt FORCE INDEX (PRIMARY) WHERE delivery IN (${ids})
            AND NOT EXISTS (SELECT 1 FROM webhook_delivery kept WHERE kept.webhook = #{webhook} AND kept.id = delivery)\
            """)
    void deleteOrphanedAttempts(long webhook, IdList ids);

    @Select(
            """
            SELECT COUNT(*) FROM (SELECT 1 FROM webhook w STRAIGHT_JOIN webhook_delivery d FORCE INDEX (by_status)
              ON d.webhook = w.number AND d.status = 'PENDING' LIMIT 100000) pending\
            """)
    long countSomePending();
}
