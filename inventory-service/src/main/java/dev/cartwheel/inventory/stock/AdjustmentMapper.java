package dev.cartwheel.inventory.stock;

import dev.cartwheel.store.RequestKey;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface AdjustmentMapper {
    @Select("SELECT fingerprint FROM adjustment WHERE request_key = #{key}")
    Optional<String> fingerprintOf(String key);

    @Insert(
            """
            INSERT INTO adjustment (request_key, fingerprint, sku, entry)
            VALUES (#{request.key}, #{request.fingerprint}, #{stock.sku}, #{stock.entries})\
            """)
    void insert(RequestKey request, Stock stock);
}
