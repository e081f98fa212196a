package dev.cartwheel.orders.webhook;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.runtime.observe.AskedGauge;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.IdList;
import dev.cartwheel.web.Problem;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Writes deliveries and what became of them, in batches. */
@Component
final class Deliveries {
    private final DeliveryMapper mapper;
    private final TransactionTemplate transactions;
    private final Batches batches;
    private final WebhookSettings settings;
    private final Counter successes;
    private final Counter failures;
    private final Snowflake ids;
    private final Clock clock;

    /**
     * @param delivery as it was read before the attempt
     */
    record Outcome(Delivery delivery, Attempt attempt) {}

    Deliveries(
            DeliveryMapper mapper,
            TransactionTemplate transactions,
            Batches batches,
            WebhookSettings settings,
            MeterRegistry metrics,
            Snowflake ids,
            Clock clock) {
        this.mapper = mapper;
        this.transactions = transactions;
        this.batches = batches;
        this.settings = settings;
        this.successes = metrics.counter("cartwheel.webhook.attempts", "outcome", "succeeded");
        this.failures = metrics.counter("cartwheel.webhook.attempts", "outcome", "failed");
        this.ids = ids;
        this.clock = clock;
        AskedGauge.builder("cartwheel.webhook.pending", mapper::countSomePending)
                .description("Deliveries yet to succeed or be given up, up to 100,000")
                .register(metrics);
    }

    Delivery draft(Subscription subscriber, Notice notice) {
        Instant now = clock.instant();
        long webhook = subscriber.number();
        return new Delivery(
                webhook,
                ids.nextId(),
                notice.messageIdFor(webhook),
                notice.type(),
                notice.json(),
                Delivery.State.PENDING,
                0,
                0,
                now,
                now.plus(settings.retryFor()),
                now);
    }

    void addUnlessKnown(List<Delivery> drafts) {
        transactions.executeWithoutResult(
                _ -> batches.run(DeliveryMapper.class, drafts, DeliveryMapper::insertUnlessKnown));
    }

    /** Makes it due now, with the full time for retries ahead of it. */
    void resend(Delivery delivery) {
        Instant now = clock.instant();
        mapper.restart(delivery.webhook(), delivery.id(), now, now.plus(settings.retryFor()));
    }

    void discard(Delivery delivery) {
        if (mapper.discard(delivery.webhook(), delivery.id()) == 0) {
            throw new Problem(409, "already-delivered", "The delivery has succeeded");
        }
    }

    void record(List<Outcome> outcomes) {
        transactions.executeWithoutResult(_ ->
                outcomes.stream()
                        .collect(groupingBy(outcome -> outcome.delivery().webhook()))
                        .forEach(this::record));
        long succeeded = outcomes.stream().filter(outcome -> outcome.attempt().succeeded()).count();
        successes.increment((double) succeeded);
        failures.increment((double) (outcomes.size() - succeeded));
    }

    private void record(long webhook, List<Outcome> outcomes) {
        Map<Long, Integer> versions =
                mapper
                        .lock(
                                webhook,
                                new IdList(
                                        outcomes.stream()
                                                .map(outcome -> outcome.delivery().id())
                                                .toList()))
                        .stream()
                        .collect(
                                toMap(DeliveryMapper.Version::id, DeliveryMapper.Version::version));
        Instant now = clock.instant();
        List<Attempt> attempts = new ArrayList<>();
        Map<Long, Instant> retries = new HashMap<>();
        Map<Delivery.State, List<Long>> finished = new EnumMap<>(Delivery.State.class);
        for (Outcome outcome : outcomes) {
            Delivery delivery = outcome.delivery();
            Integer version = versions.get(delivery.id());
            if (version == null) {
                continue;
            }
            attempts.add(outcome.attempt());
            if (version != delivery.version()) {
                continue;
            }
            boolean succeeded = outcome.attempt().succeeded();
            Optional<Instant> retry =
                    succeeded
                            ? Optional.empty()
                            : delivery.retryAfterFailure(
                                    now,
                                    settings.firstRetry(),
                                    ThreadLocalRandom.current().nextDouble());
            if (retry.isPresent()) {
                retries.put(delivery.id(), retry.get());
            } else {
                finished.computeIfAbsent(
                                succeeded ? Delivery.State.SUCCEEDED : Delivery.State.FAILED,
                                _ -> new ArrayList<>())
                        .add(delivery.id());
            }
        }
        batches.run(
                DeliveryMapper.class,
                attempts,
                (batch, attempt) -> batch.insertAttempt(ids.nextId(), attempt));
        batches.run(
                DeliveryMapper.class,
                retries.entrySet(),
                (batch, retry) -> batch.postpone(webhook, retry.getKey(), retry.getValue()));
        finished.forEach((status, members) -> mapper.finish(webhook, new IdList(members), status));
    }
}
