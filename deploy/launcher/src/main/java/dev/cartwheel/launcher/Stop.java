package dev.cartwheel.launcher;

import dev.cartwheel.launcher.stack.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "stop", description = "Stop one server or service. `up` starts it again.")
final class Stop implements Runnable {
    @Parameters(
            paramLabel = "NAME",
            description = "Such as kafka, order-service or order-service-2.")
    String name = "";

    @Override
    public void run() {
        Stack.fromEnvironment().stop(name, System.err::println);
    }
}
