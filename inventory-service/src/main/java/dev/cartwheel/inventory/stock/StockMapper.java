package dev.cartwheel.inventory.stock;

import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

@Mapper
interface StockMapper {
    String BY_SKUS =
            """
            SELECT * FROM stock FORCE INDEX (PRIMARY) WHERE sku IN
            <foreach collection="skus" item="sku" open="(" separator="," close=")">#{sku}</foreach>
            ORDER BY sku
            """;

    /** Every transaction locks in SKU order, so none can deadlock with another. */
    @Select("<script>" + BY_SKUS + "FOR UPDATE</script>")
    List<Stock> lock(@Param("skus") Collection<String> skus);

    @Select("<script>" + BY_SKUS + "</script>")
    List<Stock> find(@Param("skus") Collection<String> skus);

    @Select("SELECT * FROM stock WHERE sku > #{after} ORDER BY sku LIMIT #{limit}")
    List<Stock> after(String after, int limit);

    @Insert("INSERT INTO stock (sku) VALUES (#{sku}) ON DUPLICATE KEY UPDATE sku = sku")
    void createIfAbsent(String sku);

    /** An upsert, because the driver joins those into one statement and cannot join updates. */
    @Insert(
            """
            INSERT INTO stock (sku, available, earmarked, reserved, sold, entries)
            VALUES (#{sku}, #{available}, #{earmarked}, #{reserved}, #{sold}, #{entries})
            ON DUPLICATE KEY UPDATE available = VALUES(available), earmarked = VALUES(earmarked),
              reserved = VALUES(reserved), sold = VALUES(sold), entries = VALUES(entries)\
            """)
    void save(Stock stock);
}
