package dev.cartwheel.bench.harness;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.bench.harness.Contender.Run;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import tools.jackson.databind.ObjectMapper;

/**
 * What a benchmark found. Every figure is a median over the runs.
 *
 * @param ratio above 1 when ours is better
 * @param warmedUp false if a side's compilers were still busy when its warm-up ran out
 */
public record Result(
        String name,
        String unit,
        double ours,
        double baseline,
        String baselineName,
        double ratio,
        boolean warmedUp,
        Detail oursDetail,
        Detail baselineDetail) {

    public record Detail(
            List<Double> runs,
            Map<String, Double> cpuMicrosPerOperation,
            Map<String, Double> beside) {

        static Detail of(List<Run> runs) {
            Map<String, Double> cpu = new LinkedHashMap<>();
            for (String process : runs.getFirst().spent().cpu().keySet()) {
                cpu.put(
                        process,
                        round(
                                median(
                                        runs,
                                        run ->
                                                run.spent()
                                                                .cpu()
                                                                .getOrDefault(
                                                                        process, Duration.ZERO)
                                                                .toNanos()
                                                        / 1e3
                                                        / run.operations())));
            }
            Map<String, Double> beside = new LinkedHashMap<>();
            for (String figure : runs.getFirst().beside().keySet()) {
                beside.put(
                        figure,
                        round(median(runs, run -> requireNonNull(run.beside().get(figure)))));
            }
            return new Detail(runs.stream().map(run -> round(run.value())).toList(), cpu, beside);
        }

        private String toText() {
            return "runs %s%n            CPU µs an operation: %s%s"
                    .formatted(
                            runs,
                            list(cpuMicrosPerOperation),
                            beside.isEmpty() ? "" : "\n            " + list(beside));
        }

        private static String list(Map<String, Double> figures) {
            return figures.entrySet().stream()
                    .map(figure ->
                            String.format(
                                    Locale.ROOT, "%s %.1f", figure.getKey(), figure.getValue()))
                    .collect(Collectors.joining(", "));
        }
    }

    static Result of(
            String name,
            Comparison comparison,
            List<Run> ours,
            List<Run> baseline,
            boolean warmedUp) {
        double ourValue = median(ours, Run::value);
        double baselineValue = median(baseline, Run::value);
        return new Result(
                name,
                comparison.unit(),
                round(ourValue),
                round(baselineValue),
                comparison.baselineName(),
                round(comparison.ratio(ourValue, baselineValue)),
                warmedUp,
                Detail.of(ours),
                Detail.of(baseline));
    }

    public static String toJson(List<Result> results) {
        return new ObjectMapper().valueToTree(results).toString();
    }

    public static String toText(List<Result> results) {
        return results.stream().map(Result::describe).collect(Collectors.joining("\n\n"));
    }

    private String describe() {
        return String.format(
                Locale.ROOT,
                "%s: %.2fx the baseline (%s)%s%n  ours      %,.1f %s, %s%n  baseline  %,.1f %s, %s",
                name,
                ratio,
                baselineName,
                warmedUp ? "" : "; NOT fully warmed up",
                ours,
                unit,
                oursDetail.toText(),
                baseline,
                unit,
                baselineDetail.toText());
    }

    private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
        double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    private static double round(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
