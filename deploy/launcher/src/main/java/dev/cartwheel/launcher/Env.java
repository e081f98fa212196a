package dev.cartwheel.launcher;

import dev.cartwheel.launcher.stack.Stack;
import picocli.CommandLine.Command;

@Command(name = "env", description = "Print addresses and passwords as KEY=value lines.")
final class Env implements Runnable {
    @Override
    public void run() {
        Stack.fromEnvironment()
                .clientEnvironment()
                .forEach((key, value) -> System.out.println(key + "=" + value));
    }
}
