package dev.cartwheel.launcher;

import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Print the end of each process's log.")
final class ShowLogs implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "Only this server or service.")
    @Nullable String name;

    @Option(
            names = {"-n", "--lines"},
            paramLabel = "N",
            description = "Lines of each log (default: 200).")
    int lines = 200;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on printing until interrupted.")
    boolean follow;

    @Override
    public Integer call() throws IOException {
        if (lines < 0) throw new Failure("--lines must not be negative");
        Stack stack = Stack.fromEnvironment();
        List<String> logs =
                (name == null ? stack.names() : stack.names(name))
                        .stream()
                                .map(stack.home()::log)
                                .filter(Files::exists)
                                .map(Object::toString)
                                .toList();
        if (logs.isEmpty())
            throw new Failure("There is no such log in " + stack.home().logs() + " yet");
        var tail = new ArrayList<>(List.of("tail", "-n", Integer.toString(lines)));
        if (follow) tail.add("-F");
        tail.addAll(logs);
        return Foreground.run(tail);
    }
}
