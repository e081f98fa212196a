package dev.cartwheel.launcher;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "token", description = "Print bearer tokens signed with this installation's key.")
final class Token implements Runnable {
    private static final int MAX_COUNT = 1_000_000;
    private static final int MAX_HOURS = 24 * 366;

    @Option(
            names = "--role",
            required = true,
            paramLabel = "ROLE",
            description = "customer, service or operator.")
    Role role = Role.CUSTOMER;

    @Option(
            names = "--subject",
            required = true,
            paramLabel = "S",
            description = "Who the caller is.")
    String subject = "";

    @Option(
            names = "--count",
            paramLabel = "N",
            description = "Print N tokens, for the subjects S1 to SN.")
    @Nullable Integer count;

    @Option(
            names = "--hours",
            paramLabel = "H",
            description = "How long they are valid (default: 24).")
    int hours = 24;

    @Option(
            names = "--deployed",
            description = "Sign with CARTWHEEL_AUTH_KEY, for services that `up` did not start.")
    boolean deployed;

    @Override
    public void run() {
        Options.requireFromOneTo("--hours", hours, MAX_HOURS);
        if (count != null) Options.requireFromOneTo("--count", count, MAX_COUNT);
        InstallationKey key = deployed ? deployedKey() : Stack.fromEnvironment().key();
        // The last subject is the longest, so one that is too long is refused before any output.
        String last = sign(key, count == null ? subject : subject + count);
        for (int n = 1; count != null && n < count; n++) System.out.println(sign(key, subject + n));
        System.out.println(last);
    }

    private static InstallationKey deployedKey() {
        try {
            return InstallationKey.parse(System.getenv().getOrDefault("CARTWHEEL_AUTH_KEY", ""));
        } catch (IllegalArgumentException e) {
            throw new Failure("CARTWHEEL_AUTH_KEY: " + e.getMessage(), e);
        }
    }

    private String sign(InstallationKey key, String who) {
        return sign(key, who, role, Duration.ofHours(hours));
    }

    static String sign(InstallationKey key, String who, Role role, Duration life) {
        try {
            return key.sign(who, role, life);
        } catch (IllegalArgumentException e) {
            throw new Failure("--subject: " + e.getMessage(), e);
        }
    }
}
