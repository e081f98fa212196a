package dev.cartwheel.jt808.fleet.fence;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.events.GeofenceEvent;
import dev.cartwheel.id.Snowflake;
import dev.cartwheel.jt808.fleet.FleetSettings;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.track.Arrival;
import dev.cartwheel.jt808.fleet.track.Sighting;
import dev.cartwheel.jt808.fleet.track.Tracks;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.store.Batches;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/**
 * Finds crossings and overspeed, and commits them with the positions that show them. A position is
 * stored once, so each is found once.
 *
 * <p>Consumers share the lock on the fences' revision, and whoever changes a fence holds it alone.
 * So each position is either in the track when a new fence catches up, or is followed afterwards
 * with that fence known.
 */
@Component
@Profile(Roles.FLEET)
public final class Lookout {
    /** These bound a look through the stored track. */
    private static final Duration LONGEST_REVIEW = Duration.ofDays(1);

    private static final int MOST_REVIEWED = 10_000;

    private final FenceMapper fences;
    private final FenceIndex index;
    private final WatchMapper mapper;
    private final Tracks tracks;
    private final Batches batches;
    private final Outbox outbox;
    private final Snowflake ids;
    private final Clock clock;
    private final int speedLimitKmh;

    private record Visitor(String terminal, long serial) {}

    Lookout(
            FenceMapper fences,
            FenceIndex index,
            WatchMapper mapper,
            Tracks tracks,
            Batches batches,
            Outbox outbox,
            Snowflake ids,
            Clock clock,
            FleetSettings settings) {
        this.fences = fences;
        this.index = index;
        this.mapper = mapper;
        this.tracks = tracks;
        this.batches = batches;
        this.outbox = outbox;
        this.ids = ids;
        this.clock = clock;
        this.speedLimitKmh = settings.speedLimitKmh();
    }

    /** Call in the transaction that stored the reports, which holds their terminals' locks. */
    public void follow(List<Arrival> arrivals) {
        List<Sighting> live = new ArrayList<>(arrivals.size());
        List<Sighting> late = new ArrayList<>();
        for (Arrival arrival : arrivals) {
            Sighting.of(arrival.report()).ifPresent((arrival.late() ? late : live)::add);
        }
        if (live.isEmpty() && late.isEmpty()) {
            return;
        }
        index.advanceTo(fences.lockToFollow());
        watch(
                live.stream().map(Sighting::terminal),
                (watches, findings) ->
                        live.forEach(sighting ->
                                watches.apply(sighting.terminal())
                                        .see(sighting, index, speedLimitKmh, findings)));
        watch(
                late.stream().map(Sighting::terminal),
                (watches, findings) -> findMissedVisits(late, watches, findings));
    }

    /**
     * Call with the lock to change fences. A request may come after the vehicle has been and gone.
     */
    void catchUp(List<Fence> added) {
        Instant now = clock.instant();
        List<Fence> backdated =
                added.stream()
                        .filter(fence ->
                                fence.definition().terminal() != null
                                        && fence.definition().startsAt() != null)
                        .toList();
        watch(
                backdated.stream().map(Lookout::terminalOf),
                (watches, findings) -> {
                    for (Fence fence : backdated) {
                        Instant from =
                                Collections.max(
                                        List.of(
                                                requireNonNull(fence.definition().startsAt()),
                                                now.minus(LONGEST_REVIEW)));
                        Watch watch = watches.apply(terminalOf(fence));
                        tracks.sightings(
                                        terminalOf(fence),
                                        from.truncatedTo(ChronoUnit.SECONDS),
                                        now.plus(LONGEST_REVIEW))
                                .limit(MOST_REVIEWED)
                                .forEach(sighting -> watch.review(sighting, fence, findings));
                    }
                });
    }

    private void watch(
            Stream<String> terminals, BiConsumer<Function<String, Watch>, Findings> work) {
        Set<String> numbers = terminals.collect(Collectors.toSet());
        if (numbers.isEmpty()) {
            return;
        }
        Map<String, Watch> watches = new HashMap<>();
        mapper.find(numbers).forEach(row -> watches.put(row.terminal(), new Watch(row.state())));
        var findings = new Findings(ids::nextId);
        work.accept(
                terminal -> watches.computeIfAbsent(terminal, _ -> new Watch(Watch.State.NONE)),
                findings);
        List<WatchMapper.Stored> changed = new ArrayList<>();
        watches.forEach((terminal, watch) ->
                watch.changed()
                        .ifPresent(state -> changed.add(new WatchMapper.Stored(terminal, state))));
        batches.run(WatchMapper.class, changed, WatchMapper::save);
        store(findings);
    }

    /**
     * A vehicle out of coverage may enter and leave a fence, and tell of it after newer reports.
     */
    private void findMissedVisits(
            List<Sighting> late, Function<String, Watch> watches, Findings findings) {
        Map<Visitor, Instant> accountedUntil = new HashMap<>();
        late.sort(Comparator.comparing(Sighting::time));
        for (Sighting sighting : late) {
            for (Fence fence : index.holding(sighting)) {
                var visitor = new Visitor(sighting.terminal(), fence.row().serial());
                Instant since =
                        fence.definition().startsAt() == null
                                ? fence.row().updatedAt()
                                : Instant.MIN;
                if (!sighting.time().isBefore(accountedUntil.getOrDefault(visitor, since))) {
                    accountedUntil.put(
                            visitor,
                            accountFor(
                                    sighting, fence, watches.apply(sighting.terminal()), findings));
                }
            }
        }
    }

    /**
     * Adds the visit that a late position belongs to, unless that visit is recorded.
     *
     * @return a time up to which there is no other visit to add
     */
    private Instant accountFor(Sighting inside, Fence fence, Watch watch, Findings findings) {
        String terminal = inside.terminal();
        long serial = fence.row().serial();
        Optional<GeofenceEvent> nextCrossing = mapper.nextCrossing(terminal, serial, inside.time());
        Instant next =
                nextCrossing.map(GeofenceEvent::at).orElse(clock.instant().plus(LONGEST_REVIEW));
        if (mapper.lastCrossing(terminal, serial, inside.time())
                .filter(last -> last.change() == GeofenceEvent.Change.ENTERED)
                .isPresent()) {
            return next;
        }
        Optional<Sighting> leaving =
                tracks.sightings(terminal, inside.time().plusMillis(1), next)
                        .limit(MOST_REVIEWED)
                        .filter(fence::isClearOf)
                        .findFirst();
        leaving.ifPresent(outside -> {
            findings.crossed(fence, GeofenceEvent.Change.ENTERED, inside, true);
            findings.crossed(fence, GeofenceEvent.Change.LEFT, outside, true);
        });
        if (leaving.isEmpty() && nextCrossing.isEmpty()) {
            // Nothing since shows it outside, so its next clear fix ends this visit.
            watch.enters(fence, inside, true, findings);
        }
        return leaving.map(Sighting::time).orElse(next);
    }

    private void store(Findings findings) {
        batches.run(WatchMapper.class, findings.crossings, WatchMapper::insert);
        batches.run(WatchMapper.class, findings.spells.values(), WatchMapper::saveSpell);
        if (!findings.events.isEmpty()) {
            outbox.add(findings.events);
        }
    }

    private static String terminalOf(Fence fence) {
        return requireNonNull(fence.definition().terminal());
    }
}
