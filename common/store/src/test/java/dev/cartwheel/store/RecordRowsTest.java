package dev.cartwheel.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.util.List;
import org.apache.ibatis.annotations.Select;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.beans.factory.annotation.Autowired;

class RecordRowsTest extends StoreTest {
    @Autowired SqlSessionTemplate session;
    private Queries queries;

    record Shift(long vanId, DayOfWeek day, String note) {}

    interface Queries {
        @Select(
                """
                SELECT 'late' AS note, 0 AS surplus, 'MONDAY' AS day, 7 AS van_id
                UNION ALL SELECT NULL, 0, 'FRIDAY', 8\
                """)
        List<Shift> shuffled();

        @Select("SELECT 7 AS van_id, 'MONDAY' AS day")
        List<Shift> incomplete();
    }

    @BeforeEach
    void register() {
        if (!session.getConfiguration().hasMapper(Queries.class)) {
            session.getConfiguration().addMapper(Queries.class);
        }
        queries = session.getMapper(Queries.class);
    }

    @Test
    void columnsAreMatchedByNameInAnyOrder() {
        assertThat(queries.shuffled())
                .containsExactly(
                        new Shift(7, DayOfWeek.MONDAY, "late"),
                        new Shift(8, DayOfWeek.FRIDAY, null));
    }

    @Test
    void aMissingColumnIsNamed() {
        assertThatThrownBy(queries::incomplete).hasStackTraceContaining("no column for note");
    }
}
