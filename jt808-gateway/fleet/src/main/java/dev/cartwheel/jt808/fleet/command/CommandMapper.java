package dev.cartwheel.jt808.fleet.command;

import dev.cartwheel.store.IdList;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface CommandMapper {
    String SELECT =
            """
            SELECT id, terminal, message_id, body, raw, timeout_ms, resends, status, deliveries, created_at,
              expires_at, sent_at, ended_at, reason, reply, fingerprint
            FROM command
            """;

    /** An open command of a terminal that is online. */
    record Due(long id, String terminal, int messageId, long sessionId, int size) {}

    record Ending(
            long id,
            Command.State status,
            @Nullable String reason,
            @Nullable String reply,
            Instant at) {}

    @Insert(
            """
            INSERT INTO command (id, terminal, message_id, body, raw, timeout_ms, resends, status, created_at,
              expires_at, open_until, request_key, fingerprint)
            VALUES (#{c.id}, #{c.terminal}, #{c.messageId}, #{c.body}, #{c.raw}, #{c.timeoutMs}, #{c.resends}, #{c.status},
              #{c.createdAt}, #{c.expiresAt}, #{c.expiresAt}, #{requestKey}, #{c.fingerprint})\
            """)
    void insert(@Param("c") Command command, @Param("requestKey") @Nullable String requestKey);

    @Select(SELECT + "WHERE request_key = #{requestKey}")
    Optional<Command> byRequest(String requestKey);

    @Select(SELECT + "WHERE id = #{id} AND terminal = #{terminal}")
    Optional<Command> find(String terminal, long id);

    @Select(SELECT + "WHERE id IN (${ids}) AND open_until IS NULL")
    List<Command> endedAmong(@Param("ids") IdList ids);

    @Select(
            SELECT
                    + "FORCE INDEX (PRIMARY) WHERE id IN (${ids}) AND open_until IS NOT NULL ORDER BY id FOR UPDATE")
    List<Command> lockOpen(@Param("ids") IdList ids);

    @Select(
            SELECT
                    + "WHERE terminal = #{terminal} AND id < #{before} ORDER BY id DESC LIMIT #{limit}")
    List<Command> before(String terminal, long before, int limit);

    @Select("SELECT id FROM command WHERE terminal = #{terminal} AND open_until IS NOT NULL")
    List<Long> openFor(String terminal);

    @Select("SELECT id FROM command WHERE open_until <= #{now} LIMIT #{limit}")
    List<Long> overdue(Instant now, int limit);

    @Select(
            """
            SELECT c.id, c.terminal, c.message_id, t.session_id, LENGTH(c.body) AS size
            FROM command c FORCE INDEX (by_deadline) STRAIGHT_JOIN terminal t ON t.number = c.terminal
            WHERE c.open_until > #{now} AND c.expires_at > #{now} AND t.instance = #{instance}
            ORDER BY c.id LIMIT #{limit}\
            """)
    List<Due> due(long instance, Instant now, int limit);

    @Update(
            """
            UPDATE command SET status = 'SENT', deliveries = deliveries + 1, sent_at = #{now},
              open_until = GREATEST(open_until, CAST(#{answeredBy} AS DATETIME(3)))
            WHERE id = #{id}\
            """)
    void markSent(long id, Instant now, Instant answeredBy);

    /** The first ending stands. */
    @Update(
            """
            UPDATE command SET status = #{status}, reason = LEFT(#{reason}, 255), reply = #{reply}, ended_at = #{at}, open_until = NULL
            WHERE id = #{id} AND open_until IS NOT NULL\
            """)
    void end(Ending ending);
}
