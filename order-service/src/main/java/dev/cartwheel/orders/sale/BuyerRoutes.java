package dev.cartwheel.orders.sale;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.order.Charges;
import dev.cartwheel.orders.order.Order;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.OrderView;
import dev.cartwheel.orders.order.ShipTo;
import dev.cartwheel.orders.order.checkout.Draft;
import dev.cartwheel.orders.order.checkout.OrderDesk;
import dev.cartwheel.orders.order.checkout.ShipToInput;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.traffic.Blocks;
import dev.cartwheel.traffic.servlet.Hot;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.SalePage;
import dev.cartwheel.web.TraceContext;
import dev.cartwheel.web.Violations;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1/sales/{id}", produces = MediaType.APPLICATION_JSON_VALUE)
@Access(Role.CUSTOMER)
@Tag(name = "Flash sales")
final class BuyerRoutes {
    private final Sales sales;
    private final Turnstile turnstile;
    private final OrderDesk desk;
    private final Tallies tallies;
    private final OrderSettings settings;
    private final Duration ticketLife;
    private final Clock clock;

    record TicketRequest(@Nullable String proof) {}

    record Ticket(String ticket, Instant expiresAt) {}

    record PurchaseRequest(
            @Nullable String ticket,
            @Nullable Long quantity,
            @Nullable ShipToInput shipTo,
            @Nullable String reference) {
        /** What an Idempotency-Key is tied to: a retry may bring a new ticket. */
        PurchaseRequest withoutTicket() {
            return new PurchaseRequest(null, quantity, shipTo, reference);
        }
    }

    BuyerRoutes(
            Sales sales,
            Turnstile turnstile,
            OrderDesk desk,
            Tallies tallies,
            OrderSettings settings,
            @Value("${cartwheel.sales.ticket-life:10m}") Duration ticketLife,
            Clock clock) {
        this.sales = sales;
        this.turnstile = turnstile;
        this.desk = desk;
        this.tallies = tallies;
        this.settings = settings;
        this.ticketLife = ticketLife;
        this.clock = clock;
    }

    @PostMapping("/tickets")
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(
            summary = "Get a ticket",
            description =
                    "Issued only while the sale is open. It lets its customer try to buy, and promises nothing.")
    @SentinelResource(
            value = "sale-ticket",
            entryType = EntryType.IN,
            blockHandler = "ticketBlocked")
    Ticket issueTicket(
            Caller caller,
            @Hot @PathVariable String id,
            @RequestBody(required = false) @Nullable TicketRequest body) {
        Sale sale = sales.get(id);
        return tallies.countingRefusals(
                sale,
                () -> {
                    Instant now = clock.instant();
                    sale.requireRunningAt(now);
                    sale.requireUnitsLeft(1);
                    Tickets.requireProof(sale, caller.actor(), body == null ? null : body.proof());
                    tallies.add(sale, Tallies.TICKETS, 1);
                    Instant expiresAt = now.plus(ticketLife).truncatedTo(ChronoUnit.SECONDS);
                    return new Ticket(Tickets.issue(sale, caller.actor(), expiresAt), expiresAt);
                });
    }

    @PostMapping("/orders")
    @Operation(
            summary = "Buy in a sale",
            description = "A 201 is a win: the order will be reserved.")
    @ApiResponse(
            responseCode = "201",
            description = "Won, now or by an earlier request with this key")
    @SentinelResource(
            value = "sale-order",
            entryType = EntryType.IN,
            blockHandler = "purchaseBlocked")
    ResponseEntity<OrderView> buy(
            Caller caller,
            @Hot @PathVariable String id,
            IdempotencyKey idempotencyKey,
            Prefer prefer,
            TraceContext trace,
            @RequestBody PurchaseRequest body) {
        Sale sale = sales.get(id);
        RequestKey key =
                RequestKey.of(idempotencyKey, "/sales/" + id + "/orders", body.withoutTicket());
        return desk.reply(
                tallies.countingRefusals(sale, () -> purchase(sale, caller, key, body, trace)),
                prefer);
    }

    Ticket ticketBlocked(
            Caller caller, String id, @Nullable TicketRequest body, BlockException block) {
        return refuse(id, block);
    }

    ResponseEntity<OrderView> purchaseBlocked(
            Caller caller,
            String id,
            IdempotencyKey key,
            Prefer prefer,
            TraceContext trace,
            PurchaseRequest body,
            BlockException block) {
        return refuse(id, block);
    }

    /** The sale's report shows blocked buyers among its refusals. */
    @SuppressWarnings("TypeParameterUnusedInFormals") // It never returns.
    private <T> T refuse(String id, BlockException block) {
        Problem refusal = Blocks.problem(block);
        sales.find(id).ifPresent(sale -> tallies.add(sale, refusal.code(), 1));
        throw refusal;
    }

    /** A hold is given back only when it is certain that no new order came of it. */
    private Idempotent<Order> purchase(
            Sale sale, Caller caller, RequestKey key, PurchaseRequest body, TraceContext trace) {
        var held = new AtomicBoolean();
        boolean unneeded = false;
        try {
            Idempotent<Order> placed =
                    desk.place(
                            caller,
                            key,
                            trace,
                            () -> {
                                Draft draft = draft(sale, caller.actor(), body);
                                held.set(
                                        passTurnstile(
                                                sale,
                                                key,
                                                caller.actor(),
                                                draft.items().getFirst().quantity()));
                                return draft;
                            });
            unneeded = placed.replayed();
            return placed;
        } catch (Problem refusal) {
            unneeded = !GroupCommit.isUnavailable(refusal);
            throw refusal;
        } finally {
            if (unneeded && held.get()) {
                turnstile.giveBack(sale, key.key());
            }
        }
    }

    private Draft draft(Sale sale, String customer, PurchaseRequest body) {
        var violations = new Violations();
        int units =
                (int) violations.number("quantity", body.quantity(), 1, settings.maxUnitsPerLine());
        ShipTo shipTo = ShipToInput.check(violations, body.shipTo());
        String reference = violations.optionalText("reference", body.reference(), 255);
        violations.refuseIfAny();

        Instant now = clock.instant();
        Terms terms = sale.terms();
        sale.requireRunningAt(now);
        Tickets.require(sale, customer, body.ticket(), now);
        if (units > terms.perCustomerLimit()) {
            throw Sale.limitReached();
        }
        sale.requireUnitsLeft(units);
        Money price = terms.price();
        return new Draft(
                List.of(new Draft.Priced(0, terms.sku(), units, price.amount())),
                new Charges(List.of()),
                new Money(Math.multiplyExact(price.amount(), units), price.currency()),
                shipTo,
                reference,
                terms.payWithinSeconds(),
                sale.id(),
                sale.claims(customer, units));
    }

    /** Whether Redis now holds the units. */
    private boolean passTurnstile(Sale sale, RequestKey key, String customer, int units) {
        return switch (turnstile.take(sale, key.key(), customer, units, clock.instant())) {
            case HELD -> true;
            case ASK_MYSQL -> false;
            case SOLD_OUT -> throw SalePage.soldOutProblem();
            case NOT_OPEN -> throw Sale.notOpen();
        };
    }
}
