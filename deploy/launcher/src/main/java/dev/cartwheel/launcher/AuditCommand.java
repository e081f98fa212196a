package dev.cartwheel.launcher;

import dev.cartwheel.launcher.audit.Audit;
import dev.cartwheel.launcher.stack.Stack;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description = "Check the guarantees against the stored data, and name each offending row.")
final class AuditCommand implements Callable<Integer> {
    @Option(
            names = "--patience",
            paramLabel = "SECONDS",
            description = "How long work in flight may stand still (default: 60).")
    long patience = Audit.PATIENCE.toSeconds();

    @Override
    public Integer call() {
        Audit.Report report =
                Audit.run(
                        Stack.fromEnvironment(), Duration.ofSeconds(patience), System.err::println);
        System.out.println(report);
        return report.passed() ? 0 : 1;
    }
}
