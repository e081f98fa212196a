package dev.cartwheel.jt808.fleet.fence;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.jt808.fleet.track.Sighting;

/** A fence in force, ready to be asked about positions. */
record Fence(FenceRow row, Definition definition, Shape shape) {
    static Fence of(FenceRow row) {
        Definition definition = requireNonNull(row.definition());
        return new Fence(row, definition, definition.shape());
    }

    boolean holds(Sighting sighting) {
        return definition.covers(sighting) && shape.contains(sighting.place());
    }

    /** Between the edge and the margin, a vehicle is neither held nor clear. */
    boolean isClearOf(Sighting sighting) {
        return definition.covers(sighting)
                && !shape.isWithin(sighting.place(), definition.marginM());
    }
}
