package dev.cartwheel.messaging.consumer;

import dev.cartwheel.auth.Role;
import dev.cartwheel.messaging.outbox.Backlog;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Access(Role.OPERATOR)
@Tag(name = "Live figures")
final class BacklogRoute {
    private final Backlog outbox;
    private final Lags lags;

    /**
     * @param outboxAgeMs how long the oldest unsent event has been due
     */
    record BacklogView(long outboxEvents, long outboxAgeMs, List<Lags.ConsumerLag> consumers) {}

    BacklogRoute(Backlog outbox, Lags lags) {
        this.outbox = outbox;
        this.lags = lags;
    }

    @GetMapping("/api/v1/admin/${spring.application.name}/backlog")
    @Operation(summary = "See what waits to be sent and to be consumed, over all instances")
    BacklogView getBacklog() {
        // With Kafka down this takes seconds, so the outbox is read after it.
        List<Lags.ConsumerLag> consumers = lags.measure();
        return new BacklogView(outbox.events(), outbox.age().toMillis(), consumers);
    }
}
