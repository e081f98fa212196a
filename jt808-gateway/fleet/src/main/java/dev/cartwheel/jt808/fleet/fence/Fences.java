package dev.cartwheel.jt808.fleet.fence;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.jt808.fleet.FleetSettings;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.store.Batches;
import dev.cartwheel.store.GroupCommit;
import dev.cartwheel.store.Verdict;
import dev.cartwheel.web.Problem;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The one way that fences change. */
@Component
@Profile(Roles.FLEET)
final class Fences implements AutoCloseable {
    private final FenceMapper mapper;
    private final FenceIndex index;
    private final Lookout lookout;
    private final Terminals terminals;
    private final TransactionTemplate transactions;
    private final Batches batches;
    private final Snowflake ids;
    private final Clock clock;
    private final int maxFences;
    private final GroupCommit<Change, Verdict<Changed>> committer;

    /**
     * @param version null for a change through the API, which is never stale
     * @param definition null to delete
     */
    record Change(String id, @Nullable Long version, @Nullable Definition definition) {}

    record Changed(FenceRow row, boolean existed) {}

    Fences(
            FenceMapper mapper,
            FenceIndex index,
            Lookout lookout,
            Terminals terminals,
            TransactionTemplate transactions,
            Batches batches,
            Snowflake ids,
            Clock clock,
            FleetSettings settings) {
        this.mapper = mapper;
        this.index = index;
        this.lookout = lookout;
        this.terminals = terminals;
        this.transactions = transactions;
        this.batches = batches;
        this.ids = ids;
        this.clock = clock;
        this.maxFences = settings.maxGeofences();
        this.committer =
                new GroupCommit<>(
                        "geofence-writer",
                        new GroupCommit.Limits(1024, 200, Duration.ofSeconds(8)),
                        this::apply);
    }

    /** Shares a transaction with concurrent requests. */
    Changed change(Change change) {
        return committer.commit(change).orThrow();
    }

    /** Applies the changes in one transaction, during which tracks wait. */
    List<Verdict<Changed>> apply(List<Change> changes) {
        return requireNonNull(
                transactions.execute(_ -> {
                    var edit = new Edit(changes);
                    List<Verdict<Changed>> verdicts =
                            changes.stream()
                                    .map(change -> Verdict.of(() -> edit.apply(change)))
                                    .toList();
                    edit.store();
                    return verdicts;
                }));
    }

    @Override
    public void close() {
        committer.close();
    }

    /** The fences that one transaction touches. */
    private final class Edit {
        private final Map<String, FenceRow> rows = new HashMap<>();
        private final Map<String, FenceRow> changed = new HashMap<>();
        private final Set<Long> newSerials = new HashSet<>();
        private final Set<String> knownTerminals;
        private final FenceMapper.Revision revision;
        private int count;

        Edit(List<Change> changes) {
            List<String> named =
                    changes.stream()
                            .flatMap(change -> Stream.ofNullable(change.definition()))
                            .flatMap(definition -> Stream.ofNullable(definition.terminal()))
                            .toList();
            knownTerminals = named.isEmpty() ? Set.of() : terminals.calibrations(named).keySet();
            revision = mapper.lockToChange();
            index.advanceTo(revision);
            count = index.size();
            mapper.find(changes.stream().map(Change::id).toList())
                    .forEach(row -> rows.put(row.id(), row));
        }

        Changed apply(Change change) {
            FenceRow old =
                    rows.getOrDefault(
                            change.id(), new FenceRow(change.id(), 0, 0, null, Instant.EPOCH));
            Definition before = old.definition();
            Definition after = change.definition();
            if (change.version() == null
                    ? before == null && after == null
                    : change.version() <= old.version()) {
                return new Changed(old, before != null);
            }
            if (after != null
                    && after.terminal() != null
                    && !knownTerminals.contains(after.terminal())) {
                throw Problem.ofField(422, "unknown-terminal", "terminal", "is not provisioned");
            }
            if (before == null && after != null && count >= maxFences) {
                throw new Problem(
                        409,
                        "too-many-geofences",
                        "There can be at most " + maxFences + " geofences");
            }
            count += (after == null ? 0 : 1) - (before == null ? 0 : 1);
            long serial = old.serial();
            if (after != null && (before == null || !after.continues(before))) {
                serial = ids.nextId();
                newSerials.add(serial);
            }
            var row =
                    new FenceRow(
                            change.id(),
                            serial,
                            Objects.requireNonNullElse(change.version(), old.version()),
                            after,
                            clock.instant());
            rows.put(row.id(), row);
            changed.put(row.id(), row);
            return new Changed(row, before != null);
        }

        void store() {
            if (changed.isEmpty()) {
                return;
            }
            long next = revision.latest() + 1;
            batches.run(
                    FenceMapper.class,
                    changed.values(),
                    (fences, row) ->
                            fences.save(
                                    row, next, row.definition() == null ? row.updatedAt() : null));
            mapper.saveRevision(new FenceMapper.Revision(next, revision.forgotten()));
            lookout.catchUp(
                    changed.values().stream()
                            .filter(row ->
                                    row.definition() != null && newSerials.contains(row.serial()))
                            .map(Fence::of)
                            .toList());
        }
    }
}
