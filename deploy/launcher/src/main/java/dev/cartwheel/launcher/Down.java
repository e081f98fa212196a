package dev.cartwheel.launcher;

import dev.cartwheel.launcher.stack.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "down", description = "Stop everything. Data is kept.")
final class Down implements Runnable {
    @Option(names = "--purge", description = "Delete the data, logs and secrets too.")
    boolean purge;

    @Override
    public void run() {
        Stack stack = Stack.fromEnvironment();
        if (purge) {
            stack.purge(System.err::println);
            System.out.println("Cartwheel is down, and its data is deleted.");
        } else {
            stack.down(System.err::println);
            System.out.println("Cartwheel is down. Its data stays in " + stack.home().root());
        }
    }
}
