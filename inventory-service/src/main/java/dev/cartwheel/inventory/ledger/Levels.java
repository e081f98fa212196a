package dev.cartwheel.inventory.ledger;

import dev.cartwheel.events.Holding;

/** Units of one SKU by what they are for, or a change to them. */
public record Levels(long available, long earmarked, long reserved, long sold) {
    public static Levels adjustment(long delta) {
        return new Levels(delta, 0, 0, 0);
    }

    static Levels earmarking(long units) {
        return new Levels(-units, units, 0, 0);
    }

    /** How holding some units differs from having them available, or from having them earmarked. */
    static Levels of(Holding holding, long units, boolean earmarked) {
        Levels source = earmarked ? new Levels(0, -units, 0, 0) : new Levels(-units, 0, 0, 0);
        return switch (holding) {
            case RESERVED -> source.plus(new Levels(0, 0, units, 0));
            case SOLD -> source.plus(new Levels(0, 0, 0, units));
            case RELEASED, REJECTED -> new Levels(0, 0, 0, 0);
        };
    }

    public Levels plus(Levels change) {
        return new Levels(
                available + change.available,
                earmarked + change.earmarked,
                reserved + change.reserved,
                sold + change.sold);
    }

    public boolean anyNegative() {
        return available < 0 || earmarked < 0 || reserved < 0 || sold < 0;
    }

    public long total() {
        return available + earmarked + reserved + sold;
    }
}
