package dev.cartwheel.bench.harness;

/** Two sides, ready to run. */
public record Comparison(
        String unit, Better better, Contender ours, String baselineName, Contender baseline) {

    public enum Better {
        HIGHER,
        LOWER
    }

    /** Above 1 when ours is better. */
    double ratio(double ourValue, double baselineValue) {
        return better == Better.HIGHER ? ourValue / baselineValue : baselineValue / ourValue;
    }
}
