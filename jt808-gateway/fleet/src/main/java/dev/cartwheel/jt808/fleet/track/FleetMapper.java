package dev.cartwheel.jt808.fleet.track;

import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface FleetMapper {
    record Latest(
            String number, String plate, boolean online, long alarm, Head.@Nullable Fix fix) {}

    record TerminalCounts(long total, long online) {}

    @Select(
            """
            SELECT number, plate, instance IS NOT NULL AS online, COALESCE(alarm, 0) AS alarm, fix
            FROM terminal LEFT JOIN track_head ON track_head.terminal = number
            WHERE number > #{after} AND NOT retired ORDER BY number LIMIT #{limit}\
            """)
    List<Latest> after(String after, int limit);

    @Select("SELECT COUNT(*) AS total, COUNT(instance) AS online FROM terminal WHERE NOT retired")
    TerminalCounts counts();
}
