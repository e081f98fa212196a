package dev.cartwheel.jt808.fleet.photo;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface PhotoMapper {
    String COLUMNS =
            "id, terminal, media_id, format, event, channel, taken_at, received_at, latitude, longitude, size";

    @Insert(
            "INSERT INTO photo ("
                    + COLUMNS
                    + """
                    , digest, content)
                    VALUES (#{photo.id}, #{photo.terminal}, #{photo.mediaId}, #{photo.format}, #{photo.event}, #{photo.channel},
                      #{photo.takenAt}, #{photo.receivedAt}, #{photo.latitude}, #{photo.longitude}, #{photo.size}, #{digest}, #{content})
                    ON DUPLICATE KEY UPDATE id = id\
                    """)
    void insert(Photo photo, long digest, byte[] content);

    @Select(
            "SELECT "
                    + COLUMNS
                    + " FROM photo WHERE terminal = #{terminal} AND id < #{before} ORDER BY id DESC LIMIT #{limit}")
    List<Photo> before(String terminal, long before, int limit);

    @Select("SELECT " + COLUMNS + " FROM photo WHERE terminal = #{terminal} AND id = #{id}")
    Optional<Photo> find(String terminal, long id);

    @Select("SELECT content FROM photo WHERE id = #{id}")
    Optional<byte[]> content(long id);
}
