package dev.cartwheel.runtime.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

@ExtendWith(OutputCaptureExtension.class)
class LogsTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String TOKEN = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.PRIVATE";

    static class Empty {}

    record Parcel(int weight, boolean fragile, Empty wrapping) {}

    /** Spring Boot sets up logging once a JVM unless told. */
    @BeforeEach
    void forgetTheLastSetUp() {
        LoggingSystem.get(getClass().getClassLoader()).cleanUp();
        System.clearProperty("CONSOLE_LOG_STRUCTURED_FORMAT");
    }

    @Test
    void byDefaultEachEntryIsOneLineOfJson(CapturedOutput output) throws IOException {
        logAFailure("--spring.application.name=shop");

        JsonNode entry = JSON.readTree(output.getOut().lines().toList().getLast());
        assertThat(entry.at("/service/name").asString()).isEqualTo("shop");
        assertThat(entry.at("/log/level").asString()).isEqualTo("ERROR");
        assertThat(entry.at("/message").asString()).isEqualTo("Refused ***");
        assertThat(entry.at("/error/stack_trace").asString())
                .contains("logAFailure", "for key 'a'");
        assertThat(output.getAll()).doesNotContain("PRIVATE");
    }

    @Test
    void plainTextHidesTheSame(CapturedOutput output) {
        logAFailure("--logging.structured.format.console=");

        assertThat(output.getAll())
                .contains(": Refused ***", "Caused by", "Duplicate entry '***' for key 'a'")
                .doesNotContain("PRIVATE", "@timestamp");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "authorization: bearer opaque-PRIVATE-0123456789",
                "Purchase[ticket=PRIVATE, quantity=1]",
                "GET /a?b=1&password=PRIVATE",
                "signed with whsec_PRIVATE",
                "{\"shipTo\":{\"address\":\"1 \\\"Old\\\" PRIVATE Road\",\"phone\":\"PRIVATE",
                "Incorrect string value: 'O'PRIVATE\nPRIVATE' for column 'ship_to' at row 1",
                "Truncated incorrect DOUBLE value: 'PRIVATE'",
                "no int/Int-argument constructor/factory method to deserialize from Number value (PRIVATE)",
                "Cannot coerce Floating-point value (PRIVATE) to `int` value"
            })
    void whatLibrariesQuoteIsHidden(String message) {
        assertThat(Redaction.of(message)).doesNotContain("PRIVATE").contains("***");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PRIVATE",
                "\"PRIVATE\"",
                "{\"weight\":\"1 \\\"PRIVATE\\\"\\nPRIVATE\"}",
                "{\"fragile\":\"PRIVATE\"}",
                "{\"wrapping\":\"PRIVATE\"}",
                "{\"address\":\"PRIVATE\", ]"
            })
    void soIsWhatJacksonRefuses(String body) {
        Throwable refusal = catchThrowable(() -> JSON.readValue(body, Parcel.class));

        assertThat(Redaction.of(refusal.getMessage()))
                .doesNotContain("PRIVATE")
                .contains("Source: REDACTED");
    }

    @Test
    void andWhatTheJdkRefusesButNotWhatAnOperatorNeeds() {
        String text = "PRIVATE";
        assertThat(Redaction.of(catchThrowable(() -> Instant.parse(text)).toString()))
                .doesNotContain("PRIVATE");
        String useful = "Access denied for user 'orders'@'10.0.0.5' (using password: YES)";
        assertThat(Redaction.of(useful)).isEqualTo(useful);
    }

    private static void logAFailure(String setting) {
        try (var _ =
                new SpringApplicationBuilder(Empty.class)
                        .web(WebApplicationType.NONE)
                        .run(setting)) {
            var cause = new IOException("Duplicate entry '1 PRIVATE Road' for key 'a'");
            LoggerFactory.getLogger("any.library")
                    .error("Refused {}", TOKEN, new IllegalStateException(cause));
        }
    }
}
