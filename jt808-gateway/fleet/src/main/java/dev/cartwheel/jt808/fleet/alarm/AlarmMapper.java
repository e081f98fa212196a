package dev.cartwheel.jt808.fleet.alarm;

import dev.cartwheel.jt808.protocol.location.Alarm;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface AlarmMapper {
    @Insert(
            """
            INSERT INTO alarm (id, terminal, type, report_digest, report_serial, raised_at, received_at, latitude, longitude, cleared_at)
            VALUES (#{id}, #{terminal}, #{type}, #{reportDigest}, #{reportSerial}, #{raisedAt}, #{receivedAt}, #{latitude}, #{longitude}, #{clearedAt})
            ON DUPLICATE KEY UPDATE id = id\
            """)
    void insert(RaisedAlarm alarm);

    @Update(
            "UPDATE alarm SET cleared_at = #{at} WHERE terminal = #{terminal} AND type = #{type} AND cleared_at IS NULL")
    void clear(String terminal, Alarm type, Instant at);

    @Select(
            """
            <script>
            SELECT * FROM alarm WHERE #{before} > id
            <if test="terminal != null">AND terminal = #{terminal}</if>
            <if test="acknowledged == true">AND acknowledged_at IS NOT NULL</if>
            <if test="acknowledged == false">AND acknowledged_at IS NULL</if>
            ORDER BY id DESC LIMIT #{limit}
            </script>\
            """)
    List<RaisedAlarm> before(
            @Nullable String terminal, @Nullable Boolean acknowledged, long before, int limit);

    @Select("SELECT * FROM alarm WHERE id = #{id} AND terminal = #{terminal} FOR UPDATE")
    Optional<RaisedAlarm> lock(String terminal, long id);

    @Update(
            "UPDATE alarm SET acknowledged_at = #{at}, acknowledged_by = #{by}, command_id = #{commandId} WHERE id = #{id}")
    void acknowledge(long id, Instant at, String by, @Nullable Long commandId);
}
