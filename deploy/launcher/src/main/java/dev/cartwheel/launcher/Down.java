package dev.cartwheel.launcher;

import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.ClassArchive;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "down", description = "Stop everything. Data is kept.")
final class Down implements Callable<Integer> {
    @Option(names = "--purge", description = "Delete the data, logs and secrets too.")
    boolean purge;

    @Override
    public Integer call() throws IOException {
        Stack stack = Stack.fromEnvironment();
        if (purge) {
            stack.purge(System.err::println);
            System.out.println("Cartwheel is down, and its data is deleted.");
        } else {
            stack.down(System.err::println);
            System.out.println("Cartwheel is down. Its data stays in " + stack.home().root());
            ClassArchive.makeAll(System.err::println);
        }
        return 0;
    }
}
