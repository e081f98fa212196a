package dev.cartwheel.orders.sale;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.EarmarkReply;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.messaging.outbox.Backlog;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.quota.QuotaNames;
import dev.cartwheel.orders.quota.Quotas;
import dev.cartwheel.store.Attempts;
import dev.cartwheel.store.Loops;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.TraceContext;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Every change to a stored sale: scheduling, editing, inventory-service's answer, and closing. */
@Component
public final class Schedule {
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private final TransactionTemplate transactions;
    private final SaleMapper mapper;
    private final Sales sales;
    private final Quotas quotas;
    private final Outbox outbox;
    private final Backlog backlog;
    private final Duration redriveAfter;
    private final Clock clock;

    Schedule(
            TransactionTemplate transactions,
            SaleMapper mapper,
            Sales sales,
            Quotas quotas,
            Outbox outbox,
            Backlog backlog,
            OrderSettings settings,
            Clock clock,
            Loops loops) {
        this.transactions = transactions;
        this.mapper = mapper;
        this.sales = sales;
        this.quotas = quotas;
        this.outbox = outbox;
        this.backlog = backlog;
        this.redriveAfter = settings.redriveAfter();
        this.clock = clock;
        loops.addShared("sale-timer", this::attendToDue);
    }

    public void answered(EarmarkReply reply) {
        change(reply.saleId(), sale -> mapper.update(sale.answered(reply)));
    }

    /** Whether the sale is new. The same terms again change nothing, unless they were refused. */
    boolean put(String id, Terms terms, TraceContext trace) {
        return inTransaction(
                id,
                stored -> {
                    Instant now = clock.instant();
                    Sale old = stored.orElse(null);
                    if (old != null
                            && old.terms().equals(terms)
                            && old.phase() != Sale.Phase.REFUSED) {
                        return false;
                    }
                    // Another instance's clock may already have opened it, hence the count.
                    if (old != null && (!old.isEditableAt(now) || shut(old) > 0)) {
                        throw new Problem(
                                409, "sale-started", "A sale cannot be edited once it has opened");
                    }
                    if (!terms.endsAt().isAfter(now)) {
                        throw Problem.invalid("endsAt", "must be in the future");
                    }
                    Sale sale =
                            Sale.preparing(
                                    id,
                                    terms,
                                    Tickets.newSecret(),
                                    old == null ? 1 : old.version() + 1,
                                    now.plus(redriveAfter));
                    if (old == null) {
                        mapper.insert(sale);
                    } else {
                        mapper.update(sale);
                    }
                    outbox.add(List.of(new Envelope<>(sale.request(), trace)));
                    return old == null;
                });
    }

    void end(String id, TraceContext trace) {
        change(id, sale -> close(sale, trace));
    }

    private Duration attendToDue() {
        for (String id : mapper.due(clock.instant())) {
            change(
                    id,
                    sale -> {
                        Instant now = clock.instant();
                        if (sale.dueAt() == null || sale.dueAt().isAfter(now)) {
                            return;
                        } else if (sale.phase() == Sale.Phase.READY) {
                            close(sale, TraceContext.NONE);
                        } else if (!backlog.isBehind()) {
                            ask(sale.askingAgainAt(now.plus(redriveAfter)), TraceContext.NONE);
                        }
                    });
        }
        return INTERVAL;
    }

    private void close(Sale sale, TraceContext trace) {
        if (sale.phase() != Sale.Phase.CLOSED) {
            ask(sale.closed(shut(sale), clock.instant().plus(redriveAfter)), trace);
        }
    }

    /**
     * Refuses every later order of this version, and counts the earlier ones. Each holds the door's
     * row until it commits, so the count is final.
     */
    private long shut(Sale sale) {
        quotas.add(Map.of(QuotaNames.saleDoor(sale.id(), sale.version()), 1L));
        return mapper.countOrders(sale.id());
    }

    private void ask(Sale sale, TraceContext trace) {
        mapper.update(sale);
        outbox.add(List.of(new Envelope<>(sale.request(), trace)));
    }

    private void change(String id, Consumer<Sale> change) {
        var _ =
                inTransaction(
                        id,
                        stored -> {
                            change.accept(stored.orElseThrow(() -> Problem.notFound("sale")));
                            return true;
                        });
    }

    private boolean inTransaction(String id, Predicate<Optional<Sale>> work) {
        try {
            return Attempts.winningRaces(() ->
                    requireNonNull(
                            transactions.execute(
                                    _ -> work.test(mapper.lock(id).flatMap(mapper::find)))));
        } finally {
            sales.forget(id);
        }
    }
}
