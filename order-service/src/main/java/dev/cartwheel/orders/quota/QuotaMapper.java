package dev.cartwheel.orders.quota;

import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

@Mapper
interface QuotaMapper {
    record Usage(String name, long used) {}

    @Insert(
            "INSERT INTO quota (name, used) VALUES (#{name}, #{used}) ON DUPLICATE KEY UPDATE used = used + VALUES(used)")
    void add(Usage change);

    @Select(
            """
            <script>SELECT name, used FROM quota FORCE INDEX (PRIMARY) WHERE used > #{above} AND name IN
            <foreach collection="names" item="name" open="(" separator="," close=")">#{name}</foreach>
            </script>\
            """)
    List<Usage> usedAbove(Collection<String> names, long above);

    @Select(
            """
            SELECT name FROM quota WHERE name LIKE CONCAT(#{prefix}, '%') AND name > #{after} AND used = 0
            ORDER BY name LIMIT #{limit}\
            """)
    List<String> unusedAfter(String prefix, String after, int limit);

    @Delete(
            """
            <script>DELETE quota FROM quota FORCE INDEX (PRIMARY) WHERE used = 0 AND name IN
            <foreach collection="names" item="name" open="(" separator="," close=")">#{name}</foreach>
            </script>\
            """)
    void deleteIfUnused(@Param("names") List<String> names);
}
