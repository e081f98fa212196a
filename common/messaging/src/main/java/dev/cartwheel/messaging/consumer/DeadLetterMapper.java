package dev.cartwheel.messaging.consumer;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface DeadLetterMapper extends BaseMapper<DeadLetter> {
    /** Keys and values are cut short, so that a page of large records stays small. */
    @Select(
            """
            SELECT id, consumer_group, topic, record_partition, record_offset, error, parked_at,
                   LEFT(record_key, 1024) AS record_key, LEFT(payload, 16384) AS payload
            FROM dead_letter WHERE id < #{before} ORDER BY id DESC LIMIT #{limit}\
            """)
    List<DeadLetter> previews(long before, int limit);

    @Select(
            """
            SELECT COUNT(*) FROM dead_letter
            WHERE consumer_group = #{consumerGroup} AND topic = #{topic} AND record_partition = #{recordPartition}
              AND record_offset = #{recordOffset} AND record_time_ms = #{recordTimeMs}\
            """)
    int countSame(DeadLetter letter);

    @Select("SELECT COUNT(*) FROM (SELECT 1 FROM dead_letter LIMIT 10000) found")
    long countSome();
}
