package dev.cartwheel.launcher;

import dev.cartwheel.launcher.jt808.Jt808;
import dev.cartwheel.servers.Failure;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** What {@code ./cartwheel} hands over to. Results go to stdout; progress and errors to stderr. */
@Command(
        name = "cartwheel",
        description = "Runs Cartwheel and its servers on this machine.",
        subcommands = {
            Demo.class,
            Up.class,
            Down.class,
            Stop.class,
            Status.class,
            ShowLogs.class,
            Env.class,
            Token.class,
            Console.class,
            AuditCommand.class,
            DrillCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            Jt808.class,
            Bench.class
        },
        footer = {
            "  test    In a checkout: run every check and test. Arguments go to Maven.",
            "  run     In a release: become one service, set up by the environment.",
            "",
            "CARTWHEEL_HOME         data, logs and secrets (default: .cartwheel)",
            "CARTWHEEL_PORT_OFFSET  shifts every port; use a multiple of 100"
        })
public final class Launcher {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Launcher() {}

    public static void main(String[] args) {
        CommandLine commands =
                new CommandLine(new Launcher())
                        .setCaseInsensitiveEnumValuesAllowed(true)
                        .setExpandAtFiles(false)
                        .setExecutionExceptionHandler(Launcher::explain);
        // Every argument of `bench`, --help too, is the benchmark's own.
        System.exit(
                args.length > 0 && args[0].equals("bench")
                        ? commands.execute(Bench.quoted(args))
                        : commands.execute(args));
    }

    private static int explain(Exception problem, CommandLine command, ParseResult parsed)
            throws Exception {
        if (!(problem instanceof Failure || problem instanceof UncheckedIOException)) throw problem;
        command.getErr().println(problem.getMessage());
        return 1;
    }
}
