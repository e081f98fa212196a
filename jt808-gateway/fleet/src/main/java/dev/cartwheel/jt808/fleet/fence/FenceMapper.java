package dev.cartwheel.jt808.fleet.fence;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface FenceMapper {
    String REVISION = "SELECT latest, forgotten FROM geofence_revision WHERE id = 1 ";
    String ROWS = "SELECT id, serial, version, definition, updated_at FROM geofence ";

    record Revision(long latest, long forgotten) {}

    /** Until the caller commits, no fence changes. */
    @Select(REVISION + "LOCK IN SHARE MODE")
    Revision lockToFollow();

    /** Until the caller commits, nobody else changes a fence or follows a vehicle. */
    @Select(REVISION + "FOR UPDATE")
    Revision lockToChange();

    @Update(
            "UPDATE geofence_revision SET latest = #{latest}, forgotten = #{forgotten} WHERE id = 1")
    void saveRevision(Revision revision);

    @Select(ROWS + "WHERE revision > #{revision}")
    List<FenceRow> changedAfter(long revision);

    @Select(
            "<script>"
                    + ROWS
                    + """
                    WHERE id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
                    </script>\
                    """)
    List<FenceRow> find(@Param("ids") Collection<String> ids);

    @Select(
            "<script>"
                    + ROWS
                    + """
                    WHERE id > #{after} AND deleted_at IS NULL
                    <if test="terminal != null">AND terminal = #{terminal}</if>
                    ORDER BY id LIMIT #{limit}
                    </script>\
                    """)
    List<FenceRow> after(String after, @Nullable String terminal, int limit);

    @Insert(
            """
            INSERT INTO geofence (id, serial, version, revision, definition, terminal, ends_at, updated_at, deleted_at)
            VALUES (#{row.id}, #{row.serial}, #{row.version}, #{revision}, #{row.definition}, #{row.definition.terminal},
              #{row.definition.endsAt}, #{row.updatedAt}, #{deletedAt})
            ON DUPLICATE KEY UPDATE serial = VALUES(serial), version = VALUES(version), revision = VALUES(revision),
              definition = VALUES(definition), terminal = VALUES(terminal), ends_at = VALUES(ends_at),
              updated_at = VALUES(updated_at), deleted_at = VALUES(deleted_at)\
            """)
    void save(FenceRow row, long revision, @Nullable Instant deletedAt);

    @Update(
            """
            UPDATE geofence SET revision = #{revision}, definition = NULL, terminal = NULL, ends_at = NULL, deleted_at = #{now}
            WHERE ends_at < #{cutoff} LIMIT #{limit}\
            """)
    int deleteEnded(Instant cutoff, Instant now, long revision, int limit);

    @Select(
            "SELECT COALESCE(MAX(revision), 0) FROM geofence FORCE INDEX (by_deletion) WHERE deleted_at < #{cutoff}")
    long lastDeletionBefore(Instant cutoff);

    @Delete("DELETE FROM geofence WHERE deleted_at < #{cutoff} LIMIT #{limit}")
    int forget(Instant cutoff, int limit);
}
