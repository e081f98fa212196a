package dev.cartwheel.launcher;

import dev.cartwheel.launcher.audit.Audit;
import dev.cartwheel.launcher.backup.Restore;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Stack;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Put the stack back to the moment of a backup, start it, and audit it.")
final class RestoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "What `backup` wrote.")
    Path file = Path.of("");

    @Option(
            names = "--replace",
            description = "Go ahead though the home has data, which is moved aside.")
    boolean replace;

    @Option(
            names = "--ids-after",
            paramLabel = "TIME",
            description =
                    "When the old installation last ran by its own clock, if that was ahead of this machine's.")
    Instant idsAfter = Instant.EPOCH;

    @Override
    public Integer call() {
        Stack stack = Stack.fromEnvironment().with(Plan::withOffsetFromEnvironment);
        new Restore(stack, replace, idsAfter, System.err::println)
                .from(file)
                .ifPresent(kept -> System.out.println("The data that was here is now in " + kept));
        stack.up(System.err::println);
        Audit.Report audit = Audit.run(stack, System.err::println);
        System.out.println(audit);
        Up.printAddresses(stack);
        return audit.passed() ? 0 : 1;
    }
}
