package dev.cartwheel.orders.sale;

import dev.cartwheel.events.EarmarkReply;
import dev.cartwheel.events.SaleEvent;
import dev.cartwheel.orders.quota.Claim;
import dev.cartwheel.orders.quota.QuotaNames;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.SalePage;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code sale}, and the rules of its life.
 *
 * @param secret signs its tickets; each version has a new one
 * @param version rises with each request to inventory-service
 * @param confirmed whether that request has been answered
 * @param dueAt when to ask again, or to close
 * @param unitsTaken by orders whose stock has not been confirmed as released
 */
record Sale(
        String id,
        Terms terms,
        String secret,
        Phase phase,
        int version,
        boolean confirmed,
        @Nullable Instant dueAt,
        long acceptedOrders,
        long unitsTaken) {
    enum Phase {
        PREPARING,
        REFUSED,
        READY,
        CLOSED
    }

    enum SaleStatus {
        PREPARING,
        REFUSED,
        SCHEDULED,
        OPEN,
        SOLD_OUT,
        ENDED
    }

    static Sale preparing(String id, Terms terms, String secret, int version, Instant askAgainAt) {
        return new Sale(id, terms, secret, Phase.PREPARING, version, false, askAgainAt, 0, 0);
    }

    static Problem notOpen() {
        return new Problem(409, "sale-not-open", "The sale is not open");
    }

    static Problem limitReached() {
        return new Problem(
                409, "limit-reached", "That is more than one customer may buy in this sale");
    }

    SaleStatus statusAt(Instant now) {
        if (phase == Phase.REFUSED) {
            return SaleStatus.REFUSED;
        } else if (phase == Phase.CLOSED || !now.isBefore(terms.endsAt())) {
            return SaleStatus.ENDED;
        } else if (phase == Phase.PREPARING) {
            return SaleStatus.PREPARING;
        } else if (now.isBefore(terms.startsAt())) {
            return SaleStatus.SCHEDULED;
        }
        return unitsTaken < terms.quantity() ? SaleStatus.OPEN : SaleStatus.SOLD_OUT;
    }

    /**
     * @throws Problem unless it is open or sold out
     */
    void requireRunningAt(Instant now) {
        SaleStatus status = statusAt(now);
        if (status != SaleStatus.OPEN && status != SaleStatus.SOLD_OUT) {
            throw notOpen();
        }
    }

    void requireUnitsLeft(int wanted) {
        if (unitsTaken + wanted > terms.quantity()) {
            throw SalePage.soldOutProblem();
        }
    }

    boolean isEditableAt(Instant now) {
        SaleStatus status = statusAt(now);
        return status == SaleStatus.PREPARING
                || status == SaleStatus.REFUSED
                || status == SaleStatus.SCHEDULED;
    }

    Sale answered(EarmarkReply reply) {
        if (confirmed || reply.version() < version) {
            return this;
        }
        Phase next =
                switch (reply.outcome()) {
                    case EARMARKED -> Phase.READY;
                    case EARMARK_REFUSED -> Phase.REFUSED;
                    case EARMARK_CLOSED -> Phase.CLOSED;
                };
        return new Sale(
                id,
                terms,
                secret,
                next,
                version,
                true,
                next == Phase.READY ? terms.endsAt() : null,
                acceptedOrders,
                unitsTaken);
    }

    Sale closed(long orders, Instant askAgainAt) {
        return new Sale(
                id,
                terms,
                secret,
                Phase.CLOSED,
                version + 1,
                false,
                askAgainAt,
                orders,
                unitsTaken);
    }

    Sale askingAgainAt(Instant time) {
        return new Sale(
                id, terms, secret, phase, version, confirmed, time, acceptedOrders, unitsTaken);
    }

    SaleEvent request() {
        return new SaleEvent(
                id,
                version,
                phase == Phase.CLOSED ? SaleEvent.Change.CLOSED : SaleEvent.Change.SCHEDULED,
                terms.sku(),
                terms.quantity(),
                acceptedOrders);
    }

    /** What MySQL must grant, whatever Redis and this instance's copy of the sale have said. */
    List<Claim> claims(String customer, int units) {
        return List.of(
                new Claim(QuotaNames.saleDoor(id, version), 0, 0, Sale::notOpen),
                new Claim(
                        QuotaNames.saleUnitsOf(id, customer),
                        units,
                        terms.perCustomerLimit(),
                        Sale::limitReached),
                new Claim(
                        QuotaNames.saleUnits(id),
                        units,
                        terms.quantity(),
                        SalePage::soldOutProblem));
    }
}
