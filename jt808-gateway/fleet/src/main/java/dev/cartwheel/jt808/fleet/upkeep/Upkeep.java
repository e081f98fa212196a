package dev.cartwheel.jt808.fleet.upkeep;

import dev.cartwheel.jt808.fleet.FleetSettings;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.store.Leases;
import dev.cartwheel.store.Loops;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Keeps a partition ready for each coming day, and deletes what the retention no longer covers. */
@Component
@Profile(Roles.FLEET)
public final class Upkeep {
    private static final Duration INTERVAL = Duration.ofMinutes(10);
    private static final int DAYS_AHEAD = 7;
    private static final int BATCH = 1000;

    /** Longer than a split message may take, with room for a consumer that was stopped midway. */
    private static final Duration PIECE_LIFE = Duration.ofDays(1);

    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("'d'uuuuMMdd", Locale.ROOT);

    private final UpkeepMapper mapper;
    private final TransactionTemplate transactions;

    Upkeep(
            UpkeepMapper mapper,
            TransactionTemplate transactions,
            FleetSettings settings,
            Leases leases,
            Loops loops,
            Clock clock) {
        this.mapper = mapper;
        this.transactions = transactions;
        loops.add(
                "fleet-upkeep",
                () -> {
                    if (leases.hold("fleet-upkeep")) {
                        run(clock.instant(), settings.retention());
                    }
                    return INTERVAL;
                });
    }

    /**
     * Days are those of UTC. The oldest day's partition also holds whatever is dated before it.
     *
     * @param retention null to delete no history
     */
    public synchronized void run(Instant now, @Nullable Duration retention) {
        addDays(LocalDate.ofInstant(now, ZoneOffset.UTC));
        deleteBefore("message_piece", "stored_at", now.minus(PIECE_LIFE));
        if (retention == null) {
            return;
        }
        Instant cutoff = now.minus(retention);
        LocalDate firstKept = LocalDate.ofInstant(cutoff, ZoneOffset.UTC);
        List<String> old =
                mapper.days().stream()
                        .filter(name -> LocalDate.parse(name, NAME).isBefore(firstKept))
                        .toList();
        if (!old.isEmpty()) {
            alter(() -> mapper.dropDays(String.join(", ", old)));
        }
        deleteBefore("track_point PARTITION (undated, ahead)", "received_at", cutoff);
        deleteBefore("track_head", "seen_at", cutoff);
        deleteBefore("alarm", "received_at", cutoff);
        deleteBefore("geofence_event", "at", cutoff);
        deleteBefore("overspeed", "started_at", cutoff);
        deleteBefore("photo", "received_at", cutoff);
        deleteBefore("command", "ended_at", cutoff);
    }

    private void addDays(LocalDate today) {
        List<String> existing = mapper.days();
        LocalDate first =
                existing.isEmpty()
                        ? today.minusDays(1)
                        : LocalDate.parse(existing.getLast(), NAME).plusDays(1);
        LocalDate end = today.plusDays(DAYS_AHEAD);
        if (first.isBefore(end)) {
            String days =
                    first.datesUntil(end)
                            .map(day ->
                                    "PARTITION %s VALUES LESS THAN ('%s')"
                                            .formatted(NAME.format(day), day.plusDays(1)))
                            .collect(Collectors.joining(", "));
            alter(() -> mapper.addDays(days));
        }
    }

    /** The transaction only keeps both statements on one connection. */
    private void alter(Runnable change) {
        transactions.executeWithoutResult(_ -> {
            mapper.waitForTablesAtMost(5);
            change.run();
        });
    }

    private void deleteBefore(String table, String time, Instant cutoff) {
        int deleted;
        do {
            deleted = mapper.deleteBefore(table, time, cutoff, BATCH);
        } while (deleted == BATCH);
    }
}
