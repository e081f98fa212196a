package dev.cartwheel.jt808.fleet.registry;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface AdmissionMapper {
    @Select("SELECT closes_at FROM adoption_window WHERE closes_at > #{now}")
    Optional<Instant> adoptionOpenUntil(Instant now);

    @Insert("REPLACE INTO adoption_window (id, closes_at) VALUES (1, #{closesAt})")
    void openAdoption(Instant closesAt);

    @Delete("DELETE FROM adoption_window")
    void closeAdoption();

    @Insert(
            """
            INSERT INTO terminal_refusal (number, reason, id, at, peer, hardware, count)
            VALUES (#{number}, #{reason}, #{id}, #{at}, #{peer}, #{hardware}, #{count})
            ON DUPLICATE KEY UPDATE id = VALUES(id), at = VALUES(at), peer = VALUES(peer),
              hardware = VALUES(hardware), count = count + VALUES(count)\
            """)
    void refuse(Refusal refusal);

    @Select("SELECT * FROM terminal_refusal WHERE id < #{before} ORDER BY id DESC LIMIT #{limit}")
    List<Refusal> refusalsBefore(long before, int limit);

    @Delete(
            """
            DELETE FROM terminal_refusal WHERE id <= (
              SELECT id FROM (SELECT id FROM terminal_refusal ORDER BY id DESC LIMIT 1 OFFSET #{kept}) oldest)\
            """)
    void trimRefusals(int kept);
}
