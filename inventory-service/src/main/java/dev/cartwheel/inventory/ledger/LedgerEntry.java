package dev.cartwheel.inventory.ledger;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stored movement. The four amounts are changes, so a SKU's entries add up to its levels.
 *
 * @param entry counts from 1 for each SKU without gaps, in commit order
 */
public record LedgerEntry(
        String sku,
        long entry,
        Movement.Kind kind,
        long available,
        long earmarked,
        long reserved,
        long sold,
        @JsonFormat(shape = JsonFormat.Shape.STRING) @Nullable Long orderId,
        @Nullable String reason,
        Instant at) {

    public static LedgerEntry of(Movement movement, long entry, Instant at) {
        Levels change = movement.change();
        return new LedgerEntry(
                movement.sku(),
                entry,
                movement.kind(),
                change.available(),
                change.earmarked(),
                change.reserved(),
                change.sold(),
                movement.orderId(),
                movement.reason(),
                at);
    }
}
