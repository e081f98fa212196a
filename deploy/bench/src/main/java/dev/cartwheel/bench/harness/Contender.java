package dev.cartwheel.bench.harness;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** One side of a comparison. */
public interface Contender {

    /** Works for about this long, and returns once nothing of that work is left in flight. */
    Run run(Duration length);

    /** The time that its JVMs' compilers have taken so far. Warm-up ends when it stops growing. */
    Duration compilation();

    /** Throws if what all the runs left behind is not right. */
    void audit();

    /**
     * @param value in the comparison's unit
     * @param beside other figures of the run, by name and unit
     */
    record Run(double value, long operations, Stopwatch.Spent spent, Map<String, Double> beside) {
        public Run(double value, long operations, Stopwatch.Spent spent) {
            this(value, operations, spent, Map.of());
        }

        public Run with(String figure, double measured) {
            var figures = new LinkedHashMap<>(beside);
            figures.put(figure, measured);
            return new Run(value, operations, spent, figures);
        }

        public static Run perSecond(long operations, Stopwatch.Spent spent) {
            return new Run(operations * 1e9 / spent.elapsed().toNanos(), operations, spent);
        }
    }
}
