package dev.cartwheel.jt808.fleet.fence;

import dev.cartwheel.events.Event;
import dev.cartwheel.events.GeofenceEvent;
import dev.cartwheel.events.Overspeed;
import dev.cartwheel.jt808.fleet.track.Sighting;
import dev.cartwheel.messaging.Envelope;
import dev.cartwheel.web.TraceContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The crossings and spells of overspeed that one transaction has found. It touches no store. */
final class Findings {
    final List<WatchMapper.Crossing> crossings = new ArrayList<>();
    final Map<Long, Overspeed> spells = new LinkedHashMap<>();
    final List<Envelope<Event>> events = new ArrayList<>();
    private final LongSupplier ids;

    Findings(LongSupplier ids) {
        this.ids = ids;
    }

    void crossed(Fence fence, GeofenceEvent.Change change, Sighting at, boolean late) {
        FenceRow row = fence.row();
        var event =
                new GeofenceEvent(
                        ids.getAsLong(),
                        row.id(),
                        row.version(),
                        at.terminal(),
                        change,
                        at.time(),
                        at.place().latitude(),
                        at.place().longitude(),
                        late);
        crossings.add(new WatchMapper.Crossing(row.serial(), event));
        announce(event);
    }

    Overspeed spellStarted(Sighting at, int limitKmh, @Nullable String geofence) {
        var spell =
                new Overspeed(
                        ids.getAsLong(),
                        at.terminal(),
                        geofence,
                        limitKmh,
                        at.speedKmh(),
                        at.time(),
                        null,
                        at.place().latitude(),
                        at.place().longitude());
        announce(spell);
        return spellChanged(spell);
    }

    Overspeed spellChanged(Overspeed spell) {
        spells.put(spell.id(), spell);
        return spell;
    }

    void spellEnded(Overspeed spell, Instant at) {
        announce(spellChanged(spell.ended(at)));
    }

    private void announce(Event event) {
        events.add(new Envelope<>(event, TraceContext.NONE));
    }
}
