package dev.cartwheel.runtime.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.opentelemetry.api.trace.SpanKind;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TracingTest {
    private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-";
    private static final String PARENT = TRACE + "b7ad6b7169203331-";

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/v1/traces", "/v1/traces/"})
    void theEndpointMayNameThePathOrNot(String path) {
        assertThat(settings("http://127.0.0.1:4318" + path).tracesUrl())
                .isEqualTo("http://127.0.0.1:4318/v1/traces");
    }

    @Test
    void anEndpointThatIsNoUrlIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> settings("127.0.0.1:4318"))
                .withMessageContaining("cartwheel.otlp.endpoint");
    }

    /** No span is ended here, so nothing is sent. */
    @Test
    void onlyAValidSampledParentGetsASpanAndOnlyWithACollector() {
        try (var on = new Tracing(settings("http://127.0.0.1:4318"), "shop");
                var off = new Tracing(settings(""), "shop")) {
            assertThat(
                            Tracing.traceparentOf(
                                    on.childOf(PARENT + "03", SpanKind.SERVER).startSpan()))
                    .startsWith(TRACE)
                    .doesNotStartWith(PARENT)
                    .endsWith("-01");
            for (String parent :
                    new String[] {
                        null,
                        "",
                        PARENT + "00",
                        PARENT + "0z",
                        TRACE + "0".repeat(16) + "-01",
                        "z".repeat(54) + "1"
                    }) {
                assertThat(on.childOf(parent, SpanKind.SERVER)).as(parent).isNull();
            }
            assertThat(off.childOf(PARENT + "01", SpanKind.SERVER)).isNull();
        }
    }

    private static OtlpSettings settings(String endpoint) {
        return new OtlpSettings(endpoint, Map.of(), 1);
    }
}
