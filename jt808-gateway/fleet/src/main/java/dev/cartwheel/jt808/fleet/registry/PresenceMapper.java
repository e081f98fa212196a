package dev.cartwheel.jt808.fleet.registry;

import dev.cartwheel.store.IdList;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

@Mapper
interface PresenceMapper {
    @Select("SELECT session_id FROM terminal WHERE instance = #{instance}")
    List<Long> sessionsOf(long instance);

    @Select("SELECT number FROM terminal WHERE session_id IN (${sessions})")
    List<String> numbersOf(@Param("sessions") IdList sessions);

    @Insert(
            """
            INSERT INTO server_instance (id, seen_at) VALUES (#{instance}, UTC_TIMESTAMP(3))
            ON DUPLICATE KEY UPDATE seen_at = UTC_TIMESTAMP(3)\
            """)
    void beat(long instance);

    @Select(
            "SELECT id FROM server_instance WHERE seen_at < UTC_TIMESTAMP(3) - INTERVAL #{seconds} SECOND")
    List<Long> silentFor(long seconds);

    /** Leaves an instance that has come back, or that still has a session to be ended. */
    @Delete(
            """
            DELETE FROM server_instance WHERE id = #{instance}
              AND seen_at <= UTC_TIMESTAMP(3) - INTERVAL #{seconds} SECOND
              AND NOT EXISTS (SELECT 1 FROM terminal WHERE instance = #{instance})\
            """)
    void forget(long instance, long seconds);
}
