package dev.cartwheel.messaging.consumer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cartwheel.auth.Role;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/admin/${spring.application.name}/dead-letters")
@Access(Role.OPERATOR)
@Tag(name = "Dead letters")
final class DeadLetterRoutes {
    private final DeadLetters deadLetters;

    /**
     * @param payload the value's first 16 KiB, read as UTF-8
     */
    @JsonInclude(JsonInclude.Include.ALWAYS)
    record DeadLetterView(
            String id,
            String topic,
            int partition,
            String offset,
            String group,
            @Nullable String key,
            String error,
            @Nullable String payload,
            Instant at) {
        static DeadLetterView of(DeadLetter letter) {
            return new DeadLetterView(
                    String.valueOf(letter.id),
                    letter.topic,
                    letter.recordPartition,
                    Long.toString(letter.recordOffset),
                    letter.consumerGroup,
                    text(letter.recordKey),
                    letter.error,
                    text(letter.payload),
                    letter.parkedAt);
        }

        private static @Nullable String text(byte @Nullable [] bytes) {
            return bytes == null ? null : new String(bytes, UTF_8);
        }
    }

    DeadLetterRoutes(DeadLetters deadLetters) {
        this.deadLetters = deadLetters;
    }

    @GetMapping
    @Operation(summary = "List records that a consumer set aside, newest first")
    Page<DeadLetterView> listDeadLetters(PageRequest page) {
        return page.page(
                        deadLetters.newestBefore(
                                page.afterNumber(Long.MAX_VALUE), page.fetchSize()),
                        letter -> requireNonNull(letter.id))
                .map(DeadLetterView::of);
    }

    @PostMapping("/{id}/replay")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Send a dead letter to its consumer again",
            description = "If it fails again it is listed under a new id.")
    void replayDeadLetter(@PathVariable String id) {
        deadLetters.replay(PathIds.parse(id, "dead letter"));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Discard a dead letter")
    void discardDeadLetter(@PathVariable String id) {
        deadLetters.discard(PathIds.parse(id, "dead letter"));
    }
}
