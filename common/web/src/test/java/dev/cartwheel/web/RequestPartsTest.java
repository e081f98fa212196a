package dev.cartwheel.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestPartsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    wait=5                     | 5
                    WAIT = "7"                 | 7
                    respond-async, wait=10; x  | 10
                    wait=99999999999           | 30
                    wait=-1                    | 0
                    wait=soon                  | 0
                    await=5                    | 0
                    """)
    void preferGivesTheWaitItAsksForUpToThirtySeconds(String header, int seconds) {
        assertThat(Prefer.parse(header).waitFor()).hasSeconds(seconds);
    }

    @Test
    void aKeyMeansTheSameBareOrQuoted() {
        assertThat(IdempotencyKey.parse("ann", "\"a\\\"b\""))
                .isEqualTo(IdempotencyKey.parse("ann", "a\"b"));
        assertThat(IdempotencyKey.parse("ann", "k".repeat(255)).text()).hasSize(255);
        assertThatThrownBy(() -> IdempotencyKey.parse("ann", "k".repeat(256)))
                .hasMessageContaining("at most 255");
        assertThatThrownBy(() -> IdempotencyKey.parse("ann", "\"\""))
                .hasMessage("Idempotency-Key is required");
    }

    @Test
    void aCursorLeadsFromTheLastItemShown() {
        Page<String> first =
                PageRequest.parse(null, "2").page(List.of("a", "水壶", "c"), item -> item);

        assertThat(first.items()).containsExactly("a", "水壶");
        assertThat(PageRequest.parse(first.next(), null)).isEqualTo(new PageRequest("水壶", 100));
        assertThat(PageRequest.parse(null, "2").page(List.of("a", "b"), item -> item).next())
                .isNull();
    }

    @ParameterizedTest
    @CsvSource({
        ",0,limit",
        ",1001,limit",
        ",1.5,limit",
        "%%,,cursor",
        "_w,,cursor",
        "YWJj,,cursor"
    })
    void aBadCursorOrLimitIsNamed(String cursor, String limit, String field) {
        assertThatThrownBy(() -> PageRequest.parse(cursor, limit).afterNumber(0))
                .isInstanceOf(Problem.class)
                .hasMessageStartingWith(field);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "0",
                "007",
                "+7",
                "-7",
                "7.0",
                "9223372036854775808",
                "99999999999999999999"
            })
    void whatIsNoIdNamesNothing(String text) {
        assertThatThrownBy(() -> PathIds.parse(text, "order")).hasMessage("There is no such order");
    }

    @Test
    void textIsMeasuredInCharactersAndMustBeStorable() {
        var violations = new Violations();
        violations.text("fits", "🚚".repeat(3), 3);
        violations.text("long", "🚚".repeat(4), 3);
        violations.text("nul", "a\0", 3);
        violations.text("half", "🚚".substring(1), 3);
        violations.text("blank", " ", 3);

        assertThatThrownBy(violations::refuseIfAny)
                .isInstanceOfSatisfying(
                        Problem.class,
                        problem ->
                                assertThat(problem.errors())
                                        .extracting(Problem.FieldError::field)
                                        .containsExactly("long", "nul", "half", "blank"));
    }
}
