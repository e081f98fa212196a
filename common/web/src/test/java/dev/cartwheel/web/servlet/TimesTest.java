package dev.cartwheel.web.servlet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @ParameterizedTest
    @CsvSource({
        "2027-01-01T08:00:00 08:00,   2027-01-01T00:00:00Z",
        "1000-01-01T00:00:00Z,        1000-01-01T00:00:00Z",
        "9999-12-31T23:59:59.999999Z, 9999-12-31T23:59:59.999Z"
    })
    void aTimeIsReadAsMySqlCanHoldIt(String text, Instant time) {
        assertThat(Times.parse(text)).isEqualTo(time);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1000-01-01T00:00:00+08:00", "9999-12-31T23:00:00-01:00"})
    void aTimeBeyondMySqlsYearsIsRefused(String text) {
        assertThatThrownBy(() -> Times.parse(text)).hasMessageContaining("1000 to 9999");
    }
}
