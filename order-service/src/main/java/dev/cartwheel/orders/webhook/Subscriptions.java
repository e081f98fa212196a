package dev.cartwheel.orders.webhook;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.store.Attempts;
import dev.cartwheel.web.Problem;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Creates, changes and deletes subscriptions. */
@Component
final class Subscriptions {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SubscriptionMapper mapper;
    private final TransactionTemplate transactions;
    private final GuardedResolver resolver;
    private final Intake intake;
    private final Dispatcher dispatcher;
    private final WebhookSettings settings;
    private final Snowflake ids;
    private final Clock clock;

    record Saved(Subscription subscription, boolean created) {}

    Subscriptions(
            SubscriptionMapper mapper,
            TransactionTemplate transactions,
            GuardedResolver resolver,
            Intake intake,
            Dispatcher dispatcher,
            WebhookSettings settings,
            Snowflake ids,
            Clock clock) {
        this.mapper = mapper;
        this.transactions = transactions;
        this.resolver = resolver;
        this.intake = intake;
        this.dispatcher = dispatcher;
        this.settings = settings;
        this.ids = ids;
        this.clock = clock;
    }

    /** Every matching event that is committed after this returns will be delivered. */
    Saved save(SubscriptionRequest.Checked request) {
        resolver.requirePermitted(request.url());
        Saved saved =
                Attempts.winningRaces(
                        () -> requireNonNull(transactions.execute(_ -> store(request))));
        intake.wake();
        dispatcher.wake();
        outwaitSlowClocks();
        return saved;
    }

    Subscription get(String name) {
        return mapper.find(name).orElseThrow(() -> Problem.notFound("webhook"));
    }

    List<Subscription> listAfter(String name, int limit) {
        return mapper.after(name, limit);
    }

    /** Its deliveries may be many, so they are left to the {@link Pruner}. */
    void delete(String name) {
        if (mapper.delete(name) == 0) {
            throw Problem.notFound("webhook");
        }
        dispatcher.wake();
    }

    private Saved store(SubscriptionRequest.Checked request) {
        Optional<Subscription> existing = mapper.lock(request.name());
        Instant now = clock.instant();
        Subscription before =
                existing.orElseGet(() ->
                        new Subscription(
                                ids.nextId(),
                                request.name(),
                                "",
                                newSecret(),
                                Interests.NONE,
                                now));
        var after =
                new Subscription(
                        before.number(),
                        before.name(),
                        request.url().toString(),
                        requireNonNullElse(request.secret(), before.secret()),
                        before.interests().changedTo(request.types(), now.toEpochMilli()),
                        before.createdAt());
        if (existing.isPresent()) {
            mapper.update(after);
        } else if (mapper.count() < settings.maxSubscriptions()) {
            mapper.insert(after);
        } else {
            throw new Problem(
                    409,
                    "too-many-webhooks",
                    "There can be at most " + settings.maxSubscriptions() + " webhooks");
        }
        return new Saved(after, existing.isEmpty());
    }

    /**
     * After this, a host whose clock is behind ours stamps no record earlier than the interests.
     */
    private void outwaitSlowClocks() {
        try {
            Thread.sleep(settings.clockSkew());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Problem(503, "shutting-down", "The service is stopping; repeat the request");
        }
    }

    private static String newSecret() {
        byte[] key = new byte[32];
        RANDOM.nextBytes(key);
        return SubscriptionRequest.SECRET_PREFIX + Base64.getEncoder().encodeToString(key);
    }
}
