package dev.cartwheel.messaging.outbox;

import dev.cartwheel.messaging.Partition;
import dev.cartwheel.store.IdList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface OutboxMapper {
    /** Leaves out the rows of some partitions. Kafka allows no quote in a topic's name. */
    record Except(List<Partition> partitions) {
        @Override
        public String toString() {
            return partitions.stream()
                    .map(each ->
                            " AND NOT (topic = '"
                                    + each.topic()
                                    + "' AND key_hash % "
                                    + each.count()
                                    + " = "
                                    + each.number()
                                    + ")")
                    .collect(Collectors.joining());
        }
    }

    @Insert(
            """
            INSERT INTO outbox (id, key_hash, due_at_ms, topic, record_key, type, occurrence, schema_version,
              payload, traceparent, created_at_ms)
            VALUES (#{id}, #{keyHash}, #{dueAtMs}, #{topic}, #{recordKey}, #{type}, #{occurrence}, #{schemaVersion},
              #{payload}, #{traceparent}, #{createdAtMs})\
            """)
    void insert(OutboxRow row);

    /** A row is unsent while it exists. Ids become visible out of order, so none is a cursor. */
    @Select(
            "SELECT * FROM outbox FORCE INDEX (by_due_time) WHERE due_at_ms <= #{nowMs}"
                    + " AND (#{slots} >> (key_hash % "
                    + OutboxRow.SLOTS
                    + ")) & 1 = 1"
                    + " ${except} ORDER BY due_at_ms, id LIMIT #{limit}")
    List<OutboxRow> due(long slots, long nowMs, Except except, int limit);

    /**
     * The index is named so that a small table is not scanned, which would wait on uncommitted
     * rows.
     */
    @Delete("DELETE outbox FROM outbox FORCE INDEX (PRIMARY) WHERE id IN (${ids})")
    void delete(@Param("ids") IdList ids);

    @Update("UPDATE outbox SET failures = LEAST(failures + 1, 1000000) WHERE id IN (${ids})")
    void countFailure(@Param("ids") IdList ids);

    @Update("UPDATE outbox SET due_at_ms = #{dueAtMs} WHERE id = #{id}")
    void postpone(long id, long dueAtMs);

    @Select(
            "SELECT COUNT(*) FROM (SELECT 1 FROM outbox WHERE due_at_ms <= #{nowMs} LIMIT #{limit}) due")
    long countDue(long nowMs, long limit);

    @Select(
            """
            SELECT GREATEST(created_at_ms, due_at_ms) FROM outbox
            WHERE due_at_ms <= #{nowMs} ORDER BY due_at_ms, id LIMIT 1\
            """)
    Optional<Long> oldestDueSince(long nowMs);
}
