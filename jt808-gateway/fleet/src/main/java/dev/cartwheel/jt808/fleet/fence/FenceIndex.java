package dev.cartwheel.jt808.fleet.fence;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.geo.Place;
import dev.cartwheel.jt808.fleet.track.Sighting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;
import org.springframework.stereotype.Component;

/**
 * This instance's copy of the fences, with an R-tree for those of all terminals and for each one's
 * own.
 */
@Component
final class FenceIndex {
    private static final String EVERY_TERMINAL = "";

    private final FenceMapper mapper;
    private final Map<String, Fence> byId = new HashMap<>();
    private final Map<Long, Fence> bySerial = new HashMap<>();
    private final Map<String, Scope> scopes = new HashMap<>();
    private long revision;

    /** A packed tree cannot change, so it is built again when next needed. */
    private static final class Scope {
        final Map<String, Fence> fences = new HashMap<>();
        @Nullable STRtree tree;

        STRtree tree() {
            if (tree == null) {
                var packed = new STRtree();
                fences.values().forEach(fence -> packed.insert(fence.shape().bounds(), fence));
                tree = packed;
            }
            return tree;
        }
    }

    FenceIndex(FenceMapper mapper) {
        this.mapper = mapper;
    }

    /**
     * Catches up with a revision whose lock the caller holds, before the caller changes any fence.
     */
    synchronized void advanceTo(FenceMapper.Revision stored) {
        if (stored.latest() == revision) {
            return;
        }
        if (revision < stored.forgotten() || revision > stored.latest()) {
            List.copyOf(byId.keySet()).forEach(this::remove);
            revision = 0;
        }
        for (FenceRow row : mapper.changedAfter(revision)) {
            remove(row.id());
            if (row.definition() != null) {
                add(Fence.of(row));
            }
        }
        revision = stored.latest();
    }

    synchronized int size() {
        return byId.size();
    }

    synchronized @Nullable Fence withSerial(long serial) {
        return bySerial.get(serial);
    }

    synchronized List<Fence> holding(Sighting sighting) {
        List<Fence> found = new ArrayList<>();
        collect(scopes.get(EVERY_TERMINAL), sighting, found);
        collect(scopes.get(sighting.terminal()), sighting, found);
        return found;
    }

    private static void collect(@Nullable Scope scope, Sighting sighting, List<Fence> found) {
        if (scope != null) {
            Place at = sighting.place();
            scope.tree()
                    .query(
                            new Envelope(
                                    at.longitude(), at.longitude(), at.latitude(), at.latitude()),
                            item -> {
                                if (item instanceof Fence fence && fence.holds(sighting)) {
                                    found.add(fence);
                                }
                            });
        }
    }

    private void add(Fence fence) {
        byId.put(fence.row().id(), fence);
        bySerial.put(fence.row().serial(), fence);
        Scope scope = scopes.computeIfAbsent(scopeOf(fence), _ -> new Scope());
        scope.fences.put(fence.row().id(), fence);
        scope.tree = null;
    }

    private void remove(String id) {
        Fence fence = byId.remove(id);
        if (fence != null) {
            bySerial.remove(fence.row().serial());
            Scope scope = requireNonNull(scopes.get(scopeOf(fence)));
            scope.fences.remove(id);
            scope.tree = null;
            if (scope.fences.isEmpty()) {
                scopes.remove(scopeOf(fence));
            }
        }
    }

    private static String scopeOf(Fence fence) {
        return Objects.requireNonNullElse(fence.definition().terminal(), EVERY_TERMINAL);
    }
}
