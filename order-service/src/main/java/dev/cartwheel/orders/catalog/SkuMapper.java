package dev.cartwheel.orders.catalog;

import java.util.Collection;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface SkuMapper {
    String COLUMNS = "SELECT sku, name, amount, currency, active FROM sku ";
    String UPSERT =
            """
            INSERT INTO sku (sku, name, amount, currency, active, version)
            VALUES (#{sku.sku}, #{sku.name}, #{sku.amount}, #{sku.currency}, #{sku.active}, #{version})
            ON DUPLICATE KEY UPDATE name = VALUES(name), amount = VALUES(amount),
              currency = VALUES(currency), version = VALUES(version)\
            """;

    record Change(String sku, long version) {}

    /** Gives 1 for a new row and 2 for a replaced one. */
    @Insert(UPSERT + ", active = VALUES(active)")
    int save(Sku sku, long version);

    @Insert(UPSERT)
    void saveKeepingActive(Sku sku, long version);

    @Select(
            "<script>"
                    + COLUMNS
                    + """
                    WHERE sku IN <foreach collection="skus" item="sku" open="(" separator="," close=")">#{sku}</foreach>
                    </script>\
                    """)
    List<Sku> find(@Param("skus") Collection<String> skus);

    @Select(COLUMNS + "WHERE sku > #{after} ORDER BY sku LIMIT #{limit}")
    List<Sku> after(String after, int limit);

    @Select("SELECT sku FROM sku WHERE sku > #{after} ORDER BY sku LIMIT #{limit}")
    List<String> keysAfter(String after, int limit);

    @Select("SELECT COUNT(*) FROM sku")
    long count();

    @Select(
            "SELECT sku, version FROM sku WHERE version > #{version} ORDER BY version LIMIT #{limit}")
    List<Change> changesAfter(long version, int limit);

    @Update("UPDATE catalog SET version = version + 1 WHERE id = 1")
    void raiseVersion();

    @Select("SELECT version FROM catalog WHERE id = 1")
    long version();

    @Select("SELECT identity FROM catalog WHERE id = 1")
    String identity();
}
