package dev.cartwheel.inventory.reservation;

import dev.cartwheel.store.IdList;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

@Mapper
interface ReservationMapper {
    @Select("SELECT * FROM reservation WHERE order_id IN (${orderIds})")
    List<Reservation> find(@Param("orderIds") IdList orderIds);

    @Insert(
            """
            INSERT INTO reservation (order_id, version, state, short_sku, decided_at)
            VALUES (#{orderId}, #{version}, #{state}, #{shortSku}, #{decidedAt})""")
    void insert(Reservation reservation);
}
