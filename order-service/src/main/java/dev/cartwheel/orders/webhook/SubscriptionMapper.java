package dev.cartwheel.orders.webhook;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface SubscriptionMapper {
    @Select("SELECT * FROM webhook")
    List<Subscription> all();

    @Select("SELECT COUNT(*) FROM webhook")
    int count();

    @Select("SELECT * FROM webhook WHERE name > #{after} ORDER BY name LIMIT #{limit}")
    List<Subscription> after(String after, int limit);

    @Select("SELECT * FROM webhook WHERE name = #{name}")
    Optional<Subscription> find(String name);

    @Select("SELECT * FROM webhook WHERE name = #{name} FOR UPDATE")
    Optional<Subscription> lock(String name);

    @Insert(
            """
            INSERT INTO webhook (number, name, url, secret, interests, created_at)
            VALUES (#{number}, #{name}, #{url}, #{secret}, #{interests}, #{createdAt})\
            """)
    void insert(Subscription subscription);

    @Update(
            "UPDATE webhook SET url = #{url}, secret = #{secret}, interests = #{interests} WHERE number = #{number}")
    void update(Subscription subscription);

    @Delete("DELETE FROM webhook WHERE name = #{name}")
    int delete(String name);
}
