package dev.cartwheel.runtime.observe;

import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.pattern.MessageConverter;
import ch.qos.logback.classic.spi.ILoggingEvent;
import java.util.List;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.json.JsonWriter;
import org.springframework.boot.logging.logback.ExtendedWhitespaceThrowableProxyConverter;
import org.springframework.boot.logging.structured.StructuredLoggingJsonMembersCustomizer;
import org.springframework.core.env.ConfigurableEnvironment;

/** Passes every message and stack trace through {@link Redaction}, whoever logs it. */
final class RedactedLogs
        implements StructuredLoggingJsonMembersCustomizer<Object>, EnvironmentPostProcessor {
    /** For JSON, in any of Spring Boot's formats. */
    @Override
    public void customize(JsonWriter.Members<Object> members) {
        members.applyingValueProcessor(
                JsonWriter.ValueProcessor.of(
                        String.class, text -> text == null ? null : Redaction.of(text)));
    }

    /** For plain text. This runs before Spring Boot sets up its patterns. */
    @Override
    public void postProcessEnvironment(
            ConfigurableEnvironment environment, SpringApplication application) {
        for (String word : List.of("m", "msg", "message")) {
            PatternLayout.DEFAULT_CONVERTER_SUPPLIER_MAP.put(word, Message::new);
        }
        PatternLayout.DEFAULT_CONVERTER_SUPPLIER_MAP.put("redactedException", StackTrace::new);
    }

    private static final class Message extends MessageConverter {
        @Override
        public String convert(ILoggingEvent event) {
            return Redaction.of(String.valueOf(super.convert(event)));
        }
    }

    private static final class StackTrace extends ExtendedWhitespaceThrowableProxyConverter {
        @Override
        public String convert(ILoggingEvent event) {
            return Redaction.of(super.convert(event));
        }
    }
}
