package dev.cartwheel.orders.catalog;

import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

@Mapper
interface SkuMapper {
    String COLUMNS = "SELECT sku, name, amount, currency, active FROM sku ";

    /**
     * Gives 1 for a new row and 2 for a replaced one; the revision makes every replacement a
     * change.
     */
    @Insert(
            """
            INSERT INTO sku (sku, name, amount, currency, active) VALUES (#{sku}, #{name}, #{amount}, #{currency}, #{active})
            ON DUPLICATE KEY UPDATE name = VALUES(name), amount = VALUES(amount), currency = VALUES(currency),
              active = VALUES(active), revision = revision + 1""")
    int save(Sku sku);

    @Select(
            "<script>"
                    + COLUMNS
                    + """
            WHERE sku IN <foreach collection="skus" item="sku" open="(" separator="," close=")">#{sku}</foreach>
            </script>""")
    List<Sku> find(@Param("skus") Collection<? extends String> skus);

    @Select(COLUMNS + "WHERE sku > #{after} ORDER BY sku LIMIT #{limit}")
    List<Sku> after(String after, int limit);
}
