package dev.cartwheel.store;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs transactions so that a lost race is repeated and a bad member of a batch fails alone. */
public final class Attempts {
    private static final int RACES = 5;

    private Attempts() {}

    public static <T> T winningRaces(Supplier<T> transaction) {
        for (int attempt = 1; ; attempt++) {
            try {
                return transaction.get();
            } catch (RuntimeException e) {
                Fault fault = Fault.of(e);
                if (attempt == RACES || (fault != Fault.DEADLOCK && fault != Fault.DUPLICATE)) {
                    throw e;
                }
            }
        }
    }

    /**
     * Runs the batch whole, and if that fails, in halves until the members at fault stand alone. An
     * outage is thrown, since it is no member's fault; halves that ran before it stay done.
     */
    public static <I> void isolating(
            List<I> batch,
            Consumer<List<I>> transaction,
            BiConsumer<I, RuntimeException> failedAlone) {
        if (batch.isEmpty()) {
            return;
        }
        try {
            var _ =
                    winningRaces(() -> {
                        transaction.accept(batch);
                        return batch;
                    });
        } catch (RuntimeException e) {
            if (Fault.of(e).passes()) {
                throw e;
            } else if (batch.size() == 1) {
                failedAlone.accept(batch.getFirst(), e);
            } else {
                int half = batch.size() / 2;
                isolating(batch.subList(0, half), transaction, failedAlone);
                isolating(batch.subList(half, batch.size()), transaction, failedAlone);
            }
        }
    }
}
