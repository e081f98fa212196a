package dev.cartwheel.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultTest extends StoreTest {
    /** Taken for an outage, any of these would be retried for ever and block its partition. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO code VALUES ('车')",
                "DELETE FROM code WHERE id = '车'",
                "DELETE FROM code WHERE id IN ('a', '车')",
                "DELETE FROM code WHERE id IN ('a', 'b', '车')"
            })
    void textThatAColumnCannotHoldIsTheWorksOwnFault(String statement) {
        sql.execute(
                "CREATE TABLE IF NOT EXISTS code (id VARCHAR(8) CHARACTER SET ascii COLLATE ascii_bin PRIMARY KEY)");

        Throwable failure = catchThrowable(() -> sql.update(statement));

        assertThat(failure).isNotNull();
        assertThat(Fault.of(failure)).as("%s", failure.getCause()).isEqualTo(Fault.BAD_WORK);
    }
}
