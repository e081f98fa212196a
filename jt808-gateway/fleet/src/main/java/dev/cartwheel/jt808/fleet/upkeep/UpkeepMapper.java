package dev.cartwheel.jt808.fleet.upkeep;

import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** What is spliced into these statements is built from dates and constants, never from input. */
@Mapper
interface UpkeepMapper {
    /** A change of partitions makes other statements queue behind it, so it must not wait long. */
    @Update("SET SESSION lock_wait_timeout = #{seconds}")
    void waitForTablesAtMost(int seconds);

    @Select(
            """
            SELECT partition_name FROM information_schema.partitions
            WHERE table_schema = DATABASE() AND table_name = 'track_point' AND partition_name LIKE 'd2%'
            ORDER BY partition_ordinal_position\
            """)
    List<String> days();

    @Update(
            "ALTER TABLE track_point REORGANIZE PARTITION ahead INTO (${days}, PARTITION ahead VALUES LESS THAN (MAXVALUE))")
    void addDays(@Param("days") String days);

    @Update("ALTER TABLE track_point DROP PARTITION ${names}")
    void dropDays(@Param("names") String names);

    @Delete("DELETE FROM ${table} WHERE ${time} < #{cutoff} LIMIT #{limit}")
    int deleteBefore(String table, String time, Instant cutoff, int limit);
}
