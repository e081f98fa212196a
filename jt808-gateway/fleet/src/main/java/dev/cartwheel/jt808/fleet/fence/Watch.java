package dev.cartwheel.jt808.fleet.fence;

import dev.cartwheel.events.GeofenceEvent;
import dev.cartwheel.events.Overspeed;
import dev.cartwheel.jt808.fleet.track.Sighting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which fences one vehicle is inside and whether it is speeding, and the rules for both. It touches
 * no store.
 */
final class Watch {
    /** Holding the limit is then one spell, not dozens. */
    private static final double SPEED_MARGIN_KMH = 3;

    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);

    private final State before;
    private final Set<Long> inside;
    private @Nullable Speeding speeding;

    /**
     * @param inside the fences' serials
     */
    record State(List<Long> inside, @Nullable Speeding speeding) {
        static final State NONE = new State(List.of(), null);
    }

    record Speeding(Overspeed spell, Instant seenAt) {}

    Watch(State stored) {
        before = stored;
        inside = new LinkedHashSet<>(stored.inside());
        speeding = stored.speeding();
    }

    /** Takes in the vehicle's next position. */
    void see(Sighting sighting, FenceIndex fences, int generalLimitKmh, Findings findings) {
        List<Fence> around = new ArrayList<>();
        for (Iterator<Long> serials = inside.iterator(); serials.hasNext(); ) {
            Fence fence = fences.withSerial(serials.next());
            if (fence == null || leaves(fence, sighting, findings)) {
                serials.remove();
            } else {
                around.add(fence);
            }
        }
        for (Fence fence : fences.holding(sighting)) {
            if (enters(fence, sighting, false, findings)) {
                around.add(fence);
            }
        }
        int limitKmh = generalLimitKmh;
        String setBy = null;
        for (Fence fence : around) {
            Integer own = fence.definition().speedLimitKmh();
            if (own != null && own < limitKmh && fence.definition().covers(sighting)) {
                limitKmh = own;
                setBy = fence.row().id();
            }
        }
        judgeSpeed(sighting, limitKmh, setBy, findings);
    }

    /** Takes in a position that was seen before this fence was known. */
    void review(Sighting sighting, Fence fence, Findings findings) {
        if (fence.holds(sighting)) {
            enters(fence, sighting, false, findings);
        } else if (inside.contains(fence.row().serial()) && leaves(fence, sighting, findings)) {
            inside.remove(fence.row().serial());
        }
    }

    Optional<State> changed() {
        return Optional.of(new State(List.copyOf(inside), speeding))
                .filter(after -> !after.equals(before));
    }

    boolean enters(Fence fence, Sighting sighting, boolean late, Findings findings) {
        boolean entered = inside.add(fence.row().serial());
        if (entered) {
            findings.crossed(fence, GeofenceEvent.Change.ENTERED, sighting, late);
        }
        return entered;
    }

    private static boolean leaves(Fence fence, Sighting sighting, Findings findings) {
        boolean left = fence.isClearOf(sighting);
        if (left) {
            findings.crossed(fence, GeofenceEvent.Change.LEFT, sighting, false);
        }
        return left;
    }

    private void judgeSpeed(
            Sighting sighting, int limitKmh, @Nullable String setBy, Findings findings) {
        if (speeding != null) {
            boolean silent = sighting.time().isAfter(speeding.seenAt().plus(LONGEST_SILENCE));
            if (!silent && sighting.speedKmh() > limitKmh - SPEED_MARGIN_KMH) {
                speeding =
                        new Speeding(
                                findings.spellChanged(
                                        speeding.spell().reaching(sighting.speedKmh())),
                                sighting.time());
                return;
            }
            findings.spellEnded(speeding.spell(), silent ? speeding.seenAt() : sighting.time());
        }
        speeding =
                sighting.speedKmh() > limitKmh
                        ? new Speeding(
                                findings.spellStarted(sighting, limitKmh, setBy), sighting.time())
                        : null;
    }
}
