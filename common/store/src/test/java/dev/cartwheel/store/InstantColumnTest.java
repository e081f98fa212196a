package dev.cartwheel.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.apache.ibatis.annotations.Select;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.beans.factory.annotation.Autowired;

class InstantColumnTest extends StoreTest {
    @Autowired SqlSessionTemplate session;
    private Queries queries;

    record Stored(String written, Instant at) {}

    interface Queries {
        @Select(
                """
                SELECT CAST(at AS CHAR) AS written, at
                FROM (SELECT CAST(#{at} AS DATETIME(3)) AS at) given\
                """)
        Stored stored(Instant at);
    }

    @BeforeEach
    void register() {
        if (!session.getConfiguration().hasMapper(Queries.class)) {
            session.getConfiguration().addMapper(Queries.class);
        }
        queries = session.getMapper(Queries.class);
    }

    /** The calendar of {@code java.sql.Timestamp} has no 10 October 1582. */
    @ParameterizedTest
    @CsvSource({
        "2026-03-29T01:30:00.007Z, 2026-03-29 01:30:00.007",
        "1970-01-01T00:00:00Z,     1970-01-01 00:00:00.000",
        "1582-10-10T12:00:00Z,     1582-10-10 12:00:00.000",
        "9999-12-31T23:59:59.999Z, 9999-12-31 23:59:59.999"
    })
    void anInstantIsWrittenInUtcAndReadBack(Instant at, String written) {
        assertThat(queries.stored(at)).isEqualTo(new Stored(written, at));
    }

    @Test
    void nullStaysNull() {
        assertThat(queries.stored(null)).isEqualTo(new Stored(null, null));
    }
}
