package dev.cartwheel.bench.harness;

import dev.cartwheel.servers.Failure;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** Measures elapsed time, and the CPU time of some processes, from its creation. */
public final class Stopwatch {

    /**
     * @param cpu user and system time, by process
     */
    public record Spent(Duration elapsed, Map<String, Duration> cpu) {}

    private final Map<String, ProcessHandle> processes;
    private final Map<String, Duration> cpuAtStart;
    private final long startNanos;

    public Stopwatch(Map<String, ProcessHandle> processes) {
        this.processes = processes;
        this.cpuAtStart = cpu();
        this.startNanos = System.nanoTime();
    }

    public Spent stop() {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
        Map<String, Duration> cpu = cpu();
        cpuAtStart.forEach((name, before) -> cpu.merge(name, before, Duration::minus));
        return new Spent(elapsed, cpu);
    }

    private Map<String, Duration> cpu() {
        Map<String, Duration> cpu = new LinkedHashMap<>();
        processes.forEach((name, process) ->
                cpu.put(
                        name,
                        process.info()
                                .totalCpuDuration()
                                .orElseThrow(() -> new Failure(name + " has ended"))));
        return cpu;
    }
}
