package dev.cartwheel.messaging.outbox;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.messaging.Sender;
import dev.cartwheel.messaging.wakeup.Wakeups;
import dev.cartwheel.runtime.observe.Tracing;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.Leases;
import dev.cartwheel.store.Loops;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.annotation.Bean;

/** Gives a service its {@link Outbox} and runs its relay. */
@AutoConfiguration
public class OutboxConfiguration {
    @Bean
    Relay relay(
            OutboxMapper mapper,
            Sender sender,
            Leases leases,
            Wakeups wakeups,
            Loops loops,
            Clock clock,
            Tracing tracing,
            @Value("${spring.application.name}") String service) {
        return new Relay(
                mapper, sender, leases, wakeups, loops, clock, tracing, "/cartwheel/" + service);
    }

    @Bean
    Outbox outbox(Batches batches, Snowflake ids, Clock clock, Relay relay) {
        return new TableOutbox(batches, ids, clock, relay);
    }

    @Bean
    Backlog outboxBacklog(
            OutboxMapper mapper,
            Loops loops,
            Clock clock,
            MeterRegistry metrics,
            @Value("${cartwheel.limits.outbox-backlog:1000000}") long limit) {
        return new Backlog(mapper, loops, clock, metrics, limit);
    }
}
