package dev.cartwheel.jt808.fleet.ingest;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface PieceMapper {
    String OF_SPLIT =
            " FROM message_piece WHERE terminal = #{terminal} AND message_id = #{messageId} AND total = #{total}";

    /** The pieces that could belong to one message. */
    record Split(String terminal, int messageId, int total) {}

    record Stored(int piece, int serial, long receivedAtMs, String bodyHex) {}

    @Insert(
            """
            INSERT INTO message_piece (terminal, message_id, total, piece, serial, received_at_ms, body)
            VALUES (#{split.terminal}, #{split.messageId}, #{split.total}, #{stored.piece}, #{stored.serial},
              #{stored.receivedAtMs}, UNHEX(#{stored.bodyHex}))\
            """)
    void insert(Split split, Stored stored);

    @Select("SELECT COUNT(DISTINCT piece)" + OF_SPLIT)
    int countPieces(Split split);

    /** Newest first, and no more than a message and a few resends of it. */
    @Select(
            "SELECT piece, serial, received_at_ms, HEX(body) AS body_hex"
                    + OF_SPLIT
                    + " ORDER BY id DESC LIMIT 20000")
    List<Stored> newest(Split split);

    @Delete("DELETE" + OF_SPLIT)
    void delete(Split split);
}
