package dev.cartwheel.orders.sale;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface SaleMapper {
    String SALES =
            """
            SELECT s.*, COALESCE(q.used, 0) AS units_taken
            FROM sale s LEFT JOIN quota q ON q.name = CONCAT('sale/', s.id, '/units')
            """;

    record Tally(String name, long n) {}

    @Insert(
            """
            INSERT INTO sale (id, terms, starts_at, secret, phase, version, confirmed, due_at)
            VALUES (#{id}, #{terms}, #{terms.startsAt}, #{secret}, #{phase}, #{version}, #{confirmed}, #{dueAt})\
            """)
    void insert(Sale sale);

    @Update(
            """
            UPDATE sale SET terms = #{terms}, starts_at = #{terms.startsAt}, secret = #{secret}, phase = #{phase},
              version = #{version}, confirmed = #{confirmed}, due_at = #{dueAt}, accepted_orders = #{acceptedOrders}
            WHERE id = #{id}\
            """)
    void update(Sale sale);

    @Select(SALES + "WHERE s.id = #{id}")
    Optional<Sale> find(String id);

    @Select("SELECT id FROM sale WHERE id = #{id} FOR UPDATE")
    Optional<String> lock(String id);

    @Select(SALES + "WHERE s.id > #{after} ORDER BY s.id LIMIT #{limit}")
    List<Sale> after(String after, int limit);

    @Select("SELECT id FROM sale WHERE due_at <= #{now} ORDER BY due_at LIMIT 100")
    List<String> due(Instant now);

    @Select("SELECT id FROM sale WHERE phase = 'READY' AND starts_at <= #{time}")
    List<String> readyBy(Instant time);

    @Select("SELECT COUNT(*) FROM orders WHERE sale_id = #{id}")
    long countOrders(String id);

    @Select(
            "SELECT status AS name, COUNT(*) AS n FROM orders WHERE sale_id = #{id} GROUP BY status")
    List<Tally> ordersByStatus(String id);

    /** A range, since the prefix may hold LIKE's wildcard. It ends in '/', which '0' follows. */
    @Select(
            """
            SELECT SUBSTRING(name, CHAR_LENGTH(#{prefix}) + 1) AS name, used AS n FROM quota
            WHERE name > #{prefix} AND name < CONCAT(TRIM(TRAILING '/' FROM #{prefix}), '0') AND used > 0\
            """)
    List<Tally> quotasUnder(String prefix);

    @Select(
            """
            <script>SELECT request_key FROM orders WHERE request_key IN
            <foreach collection="keys" item="key" open="(" separator="," close=")">#{key}</foreach>
            </script>\
            """)
    List<String> storedKeys(@Param("keys") Collection<String> keys);

    @Insert(
            "INSERT INTO sale_tally (sale_id, name, n) VALUES (#{id}, #{name}, #{n}) ON DUPLICATE KEY UPDATE n = n + VALUES(n)")
    void addTally(String id, String name, long n);

    @Select("SELECT name, n FROM sale_tally WHERE sale_id = #{id}")
    List<Tally> tallies(String id);
}
