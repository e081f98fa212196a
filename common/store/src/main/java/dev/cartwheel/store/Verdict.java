package dev.cartwheel.store;

import dev.cartwheel.web.Problem;
import java.util.function.Supplier;

/** One member's result in a batch that commits whether or not some members were refused. */
public sealed interface Verdict<T> {
    record Accepted<T>(T value) implements Verdict<T> {
        @Override
        public T orThrow() {
            return value;
        }
    }

    record Refused<T>(Problem problem) implements Verdict<T> {
        @Override
        public T orThrow() {
            throw problem;
        }
    }

    static <T> Verdict<T> of(Supplier<T> rule) {
        try {
            return new Accepted<>(rule.get());
        } catch (Problem refusal) {
            return new Refused<>(refusal);
        }
    }

    T orThrow();
}
