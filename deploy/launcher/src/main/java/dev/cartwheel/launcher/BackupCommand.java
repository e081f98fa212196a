package dev.cartwheel.launcher;

import dev.cartwheel.launcher.backup.Backup;
import dev.cartwheel.launcher.stack.Stack;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = {
            "Write one moment of the running stack to a new file, and print its path.",
            "The file holds the installation's secrets and its customers' data."
        })
final class BackupCommand implements Runnable {
    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "Where to write (default: cartwheel-backup-TIME.zip).")
    @Nullable Path file;

    @Override
    public void run() {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "");
        Path target = file == null ? Path.of("cartwheel-backup-" + now + ".zip") : file;
        Backup.take(Stack.fromEnvironment(), target, System.err::println);
        System.out.println(target.toAbsolutePath());
    }
}
