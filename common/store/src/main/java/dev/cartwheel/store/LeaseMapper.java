package dev.cartwheel.store;

import java.util.List;
import java.util.Set;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface LeaseMapper {
    /** The assignments run left to right, so the second sees the holder that the first chose. */
    @Insert(
            """
            <script>
            INSERT INTO lease (name, holder, expires_at) VALUES
            <foreach collection="names" item="name" separator=",">
              (#{name}, #{holder}, UTC_TIMESTAMP(3) + INTERVAL #{termMs} * 1000 MICROSECOND)
            </foreach>
            ON DUPLICATE KEY UPDATE
              holder = IF(expires_at > UTC_TIMESTAMP(3), holder, VALUES(holder)),
              expires_at = IF(holder = VALUES(holder), VALUES(expires_at), expires_at)
            </script>\
            """)
    void take(List<String> names, String holder, long termMs);

    @Select("SELECT name FROM lease WHERE holder = #{holder} AND expires_at > UTC_TIMESTAMP(3)")
    Set<String> heldBy(String holder);

    @Select(
            """
            SELECT holder FROM lease
            WHERE name LIKE CONCAT(#{prefix}, '%') AND expires_at > UTC_TIMESTAMP(3) ORDER BY holder\
            """)
    List<String> holdersUnder(String prefix);

    @Delete("DELETE FROM lease WHERE name = #{name} AND holder = #{holder}")
    void release(String name, String holder);

    @Delete("DELETE FROM lease WHERE holder = #{holder} OR expires_at < UTC_TIMESTAMP(3)")
    void releaseAllAndExpired(String holder);
}
