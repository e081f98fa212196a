package dev.cartwheel.jt808.fleet.fence;

import dev.cartwheel.events.GeofenceEvent;
import dev.cartwheel.events.Overspeed;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface WatchMapper {
    String EVENTS =
            "SELECT id, geofence, version, terminal, `change`, at, latitude, longitude, late FROM geofence_event ";
    String VISITS =
            EVENTS + "FORCE INDEX (by_visit) WHERE terminal = #{terminal} AND serial = #{serial} ";

    record Stored(String terminal, Watch.State state) {}

    record Crossing(long serial, GeofenceEvent event) {}

    @Select(
            """
            <script>
            SELECT terminal, state FROM terminal_watch FORCE INDEX (PRIMARY) WHERE terminal IN
            <foreach collection="terminals" item="terminal" open="(" separator="," close=")">#{terminal}</foreach>
            </script>\
            """)
    List<Stored> find(@Param("terminals") Collection<String> terminals);

    @Insert(
            "INSERT INTO terminal_watch (terminal, state) VALUES (#{terminal}, #{state}) ON DUPLICATE KEY UPDATE state = VALUES(state)")
    void save(Stored watch);

    @Insert(
            """
            INSERT INTO geofence_event (id, geofence, serial, version, terminal, `change`, at, latitude, longitude, late)
            VALUES (#{event.id}, #{event.geofence}, #{serial}, #{event.version}, #{event.terminal}, #{event.change}, #{event.at},
              #{event.latitude}, #{event.longitude}, #{event.late})\
            """)
    void insert(Crossing crossing);

    @Select(VISITS + "AND at <= #{time} ORDER BY at DESC, id DESC LIMIT 1")
    Optional<GeofenceEvent> lastCrossing(String terminal, long serial, Instant time);

    @Select(VISITS + "AND at > #{time} ORDER BY at, id LIMIT 1")
    Optional<GeofenceEvent> nextCrossing(String terminal, long serial, Instant time);

    @Select(
            "<script>"
                    + EVENTS
                    + """
                    WHERE #{before} > id
                    <if test="geofence != null">AND geofence = #{geofence}</if>
                    <if test="terminal != null">AND terminal = #{terminal}</if>
                    ORDER BY id DESC LIMIT #{limit}
                    </script>\
                    """)
    List<GeofenceEvent> crossings(
            @Nullable String geofence, @Nullable String terminal, long before, int limit);

    @Insert(
            """
            INSERT INTO overspeed (id, terminal, geofence, limit_kmh, peak_kmh, started_at, ended_at, latitude, longitude)
            VALUES (#{id}, #{terminal}, #{geofence}, #{limitKmh}, #{peakKmh}, #{startedAt}, #{endedAt}, #{latitude}, #{longitude})
            ON DUPLICATE KEY UPDATE peak_kmh = VALUES(peak_kmh), ended_at = VALUES(ended_at)\
            """)
    void saveSpell(Overspeed spell);

    @Select(
            """
            <script>
            SELECT * FROM overspeed WHERE #{before} > id
            <if test="terminal != null">AND terminal = #{terminal}</if>
            ORDER BY id DESC LIMIT #{limit}
            </script>\
            """)
    List<Overspeed> spells(@Nullable String terminal, long before, int limit);
}
