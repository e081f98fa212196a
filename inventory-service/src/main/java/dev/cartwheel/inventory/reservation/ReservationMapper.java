package dev.cartwheel.inventory.reservation;

import dev.cartwheel.store.IdList;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

@Mapper
interface ReservationMapper {
    String INSERT =
            """
            INSERT INTO reservation (order_id, version, holding, short_sku, decided_at)
            VALUES (#{orderId}, #{version}, #{holding}, #{shortSku}, #{decidedAt})
            """;

    /** A locking read: an order none of whose SKUs is stocked has no stock row to stand guard. */
    @Select(
            "SELECT * FROM reservation FORCE INDEX (PRIMARY) WHERE order_id IN (${orderIds}) FOR UPDATE")
    List<Reservation> lock(@Param("orderIds") IdList orderIds);

    /** Fails if another consumer has decided the order meanwhile. */
    @Insert(INSERT)
    void insert(Reservation reservation);

    @Insert(
            INSERT
                    + """
                    ON DUPLICATE KEY UPDATE version = VALUES(version), holding = VALUES(holding),
                      short_sku = VALUES(short_sku), decided_at = VALUES(decided_at)\
                    """)
    void replace(Reservation reservation);
}
