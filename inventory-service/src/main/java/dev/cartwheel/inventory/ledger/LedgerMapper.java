package dev.cartwheel.inventory.ledger;

import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** Entries are never updated or deleted. */
@Mapper
public interface LedgerMapper {
    @Insert(
            """
            INSERT INTO ledger (sku, entry, kind, available, earmarked, reserved, sold, order_id, reason, at)
            VALUES (#{sku}, #{entry}, #{kind}, #{available}, #{earmarked}, #{reserved}, #{sold}, #{orderId}, #{reason}, #{at})\
            """)
    void append(LedgerEntry entry);

    @Select(
            "SELECT * FROM ledger WHERE sku = #{sku} AND entry > #{after} ORDER BY entry LIMIT #{limit}")
    List<LedgerEntry> after(String sku, long after, int limit);

    @Select(
            "SELECT * FROM ledger WHERE sku = #{sku} AND entry < #{before} ORDER BY entry DESC LIMIT #{limit}")
    List<LedgerEntry> before(String sku, long before, int limit);
}
