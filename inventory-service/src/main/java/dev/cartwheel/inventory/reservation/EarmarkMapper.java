package dev.cartwheel.inventory.reservation;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface EarmarkMapper {
    /** Makes a row to lock. Version 0 stands for "nothing asked yet". */
    @Insert(
            """
            INSERT INTO earmark (sale_id, version, outcome, sku) VALUES (#{saleId}, 0, 'EARMARK_REFUSED', #{sku})
            ON DUPLICATE KEY UPDATE sale_id = sale_id\
            """)
    void createIfAbsent(String saleId, String sku);

    @Select("SELECT * FROM earmark WHERE sale_id = #{saleId} FOR UPDATE")
    Earmark lock(String saleId);

    @Update(
            """
            UPDATE earmark SET version = #{version}, outcome = #{outcome}, sku = #{sku}, remaining = #{remaining},
              seen_orders = #{seenOrders}, accepted_orders = #{acceptedOrders}
            WHERE sale_id = #{saleId}\
            """)
    void save(Earmark earmark);
}
