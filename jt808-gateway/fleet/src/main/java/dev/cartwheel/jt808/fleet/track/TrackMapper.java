package dev.cartwheel.jt808.fleet.track;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

@Mapper
interface TrackMapper {
    String HEADS =
            """
            SELECT * FROM track_head FORCE INDEX (PRIMARY) WHERE terminal IN
            <foreach collection="terminals" item="terminal" open="(" separator="," close=")">#{terminal}</foreach>
            ORDER BY terminal
            """;

    @Select("<script>" + HEADS + "FOR UPDATE</script>")
    List<Head> lockHeads(@Param("terminals") Collection<String> terminals);

    @Select("<script>" + HEADS + "</script>")
    List<Head> findHeads(@Param("terminals") Collection<String> terminals);

    @Insert(
            """
            INSERT INTO track_head (terminal, seen_at, newest, alarm, late_alarm, late_time, fix)
            VALUES (#{terminal}, #{seenAt}, #{newest}, #{alarm}, #{lateAlarm}, #{lateTime}, #{fix})
            ON DUPLICATE KEY UPDATE seen_at = VALUES(seen_at), newest = VALUES(newest), alarm = VALUES(alarm),
              late_alarm = VALUES(late_alarm), late_time = VALUES(late_time), fix = VALUES(fix)\
            """)
    void saveHead(Head head);

    @Select(
            """
            <script>
            SELECT terminal, device_time, digest FROM track_point FORCE INDEX (PRIMARY)
            WHERE (terminal, device_time, digest) IN
            <foreach collection="keys" item="key" open="(" separator="," close=")">
              (#{key.terminal}, #{key.deviceTime}, #{key.digest})
            </foreach>
            </script>\
            """)
    List<Point.Key> stored(@Param("keys") List<Point.Key> keys);

    @Insert(
            """
            INSERT INTO track_point (terminal, device_time, digest, at, received_at, latitude, longitude, batched, report)
            VALUES (#{terminal}, #{deviceTime}, #{digest}, #{at}, #{receivedAt}, #{latitude}, #{longitude}, #{batched}, UNHEX(#{reportHex}))
            ON DUPLICATE KEY UPDATE digest = digest\
            """)
    void insert(Point point);

    /** No time zone is two days from UTC+8; saying so lets MySQL skip the other partitions. */
    @Select(
            """
            SELECT terminal, device_time, digest, at, received_at, latitude, longitude, batched, HEX(report) AS report_hex
            FROM track_point FORCE INDEX (by_time)
            WHERE terminal = #{terminal} AND at BETWEEN #{after.at} AND #{to}
              AND (at, device_time, digest) > (#{after.at}, #{after.deviceTime}, #{after.digest})
              AND (device_time BETWEEN #{after.at} - INTERVAL 2 DAY AND #{to} + INTERVAL 2 DAY OR device_time < '1971-01-01')
            ORDER BY at, device_time, digest LIMIT #{limit}\
            """)
    List<Point> after(String terminal, Tracks.Cursor after, Instant to, int limit);
}
