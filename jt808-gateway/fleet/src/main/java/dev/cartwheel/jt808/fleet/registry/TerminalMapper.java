package dev.cartwheel.jt808.fleet.registry;

import dev.cartwheel.geo.Datum;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface TerminalMapper {
    String BY_NUMBERS =
            """
            FROM terminal FORCE INDEX (PRIMARY) WHERE number IN
            <foreach collection="numbers" item="number" open="(" separator="," close=")">#{number}</foreach>
            ORDER BY number
            """;

    @Select("<script>SELECT * " + BY_NUMBERS + "FOR UPDATE</script>")
    List<Terminal> lock(@Param("numbers") Collection<String> numbers);

    @Select("<script>SELECT * " + BY_NUMBERS + "</script>")
    List<Terminal> find(@Param("numbers") Collection<String> numbers);

    record Calibrated(String number, String timeZone, Datum datum) {
        Calibration calibration() {
            return new Calibration(ZoneId.of(timeZone), datum);
        }
    }

    @Select("<script>SELECT number, time_zone, datum " + BY_NUMBERS + "</script>")
    List<Calibrated> calibrations(@Param("numbers") Collection<String> numbers);

    @Select(
            """
            SELECT * FROM terminal
            WHERE number > #{after} AND NOT retired AND (#{online} IS NULL OR (instance IS NOT NULL) = #{online})
            ORDER BY number LIMIT #{limit}\
            """)
    List<Terminal> after(String after, @Nullable Boolean online, int limit);

    /** A new row counts as retired until it is provisioned. */
    @Insert(
            "INSERT INTO terminal (number) VALUES (#{number}) ON DUPLICATE KEY UPDATE number = number")
    void createIfAbsent(String number);

    /** An upsert, because the driver joins those into one statement and cannot join updates. */
    @Insert(
            """
            INSERT INTO terminal (number, retired, plate, time_zone, datum, auth_code, manufacturer, model,
              hardware_id, claimed_plate, edition, session_id, instance, peer, connected_at, presence_version)
            VALUES (#{number}, #{retired}, #{plate}, #{timeZone}, #{datum}, #{authCode}, #{manufacturer}, #{model},
              #{hardwareId}, #{claimedPlate}, #{edition}, #{sessionId}, #{instance}, #{peer}, #{connectedAt}, #{presenceVersion})
            ON DUPLICATE KEY UPDATE retired = VALUES(retired), plate = VALUES(plate), time_zone = VALUES(time_zone),
              datum = VALUES(datum), auth_code = VALUES(auth_code), manufacturer = VALUES(manufacturer),
              model = VALUES(model), hardware_id = VALUES(hardware_id), claimed_plate = VALUES(claimed_plate),
              edition = VALUES(edition), session_id = VALUES(session_id), instance = VALUES(instance),
              peer = VALUES(peer), connected_at = VALUES(connected_at), presence_version = VALUES(presence_version)\
            """)
    void save(Terminal terminal);
}
