package dev.cartwheel.launcher;

import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "console", description = "Print a link that signs in to the console for 8 hours.")
final class Console implements Runnable {
    private static final Duration WORKING_DAY = Duration.ofHours(8);

    @Option(
            names = "--role",
            paramLabel = "ROLE",
            description = "operator (the default), or customer for the buyer's page alone.")
    Role role = Role.OPERATOR;

    @Option(names = "--subject", paramLabel = "S", description = "Who signs in (default: me).")
    String subject = "me";

    @Override
    public void run() {
        Stack stack = Stack.fromEnvironment();
        if (stack.running().isEmpty())
            throw new Failure("Nothing is running. Start it with ./cartwheel up");
        // A browser sends no fragment to a server, and the page removes it from the address.
        System.out.println(
                stack.gateway()
                        + "/console/#token="
                        + Token.sign(stack.key(), subject, role, WORKING_DAY));
    }
}
