package dev.cartwheel.jt808.fleet.fence;

import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.store.Loops;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Deletes fences that have ended, and in time the rows of deleted ones. */
@Component
@Profile(Roles.FLEET)
public final class FenceExpiry {
    private static final Duration INTERVAL = Duration.ofMinutes(10);
    private static final int BATCH = 1000;

    /** A backlog may still bring positions from before the end. */
    private static final Duration AFTER_END = Duration.ofDays(1);

    /** As long as Kafka keeps a stale request by default. */
    private static final Duration AFTER_DELETION = Duration.ofDays(7);

    private final FenceMapper mapper;
    private final TransactionTemplate transactions;

    FenceExpiry(FenceMapper mapper, TransactionTemplate transactions, Loops loops, Clock clock) {
        this.mapper = mapper;
        this.transactions = transactions;
        loops.addShared("geofence-expiry", () -> run(clock.instant()) ? Duration.ZERO : INTERVAL);
    }

    /**
     * @return whether there may be more to do
     */
    public boolean run(Instant now) {
        return Boolean.TRUE.equals(
                transactions.execute(_ -> {
                    FenceMapper.Revision revision = mapper.lockToChange();
                    long next = revision.latest() + 1;
                    Instant longAgo = now.minus(AFTER_DELETION);
                    mapper.saveRevision(
                            new FenceMapper.Revision(
                                    next,
                                    Math.max(
                                            revision.forgotten(),
                                            mapper.lastDeletionBefore(longAgo))));
                    return Math.max(
                                    mapper.forget(longAgo, BATCH),
                                    mapper.deleteEnded(now.minus(AFTER_END), now, next, BATCH))
                            == BATCH;
                }));
    }
}
