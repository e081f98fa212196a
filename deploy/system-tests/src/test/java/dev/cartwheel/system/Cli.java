package dev.cartwheel.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Loopback;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs {@code ./cartwheel} on a stack's home, from another directory, as a user would. */
public record Cli(Stack stack) {
    public record Result(int status, String out, String err) {
        /** The output of a command that must have succeeded. */
        public String success() {
            assertThat(status).as("exit status; the command printed:%n%s%s", out, err).isZero();
            return out;
        }

        /** The message of a command that must have failed. */
        public String failure() {
            assertThat(status).as("exit status; the command printed:%n%s%s", out, err).isNotZero();
            return err;
        }
    }

    public Result run(String... arguments) {
        return start(arguments).join();
    }

    /** Completes when the output is closed, so a daemon that kept hold of it would be noticed. */
    public CompletableFuture<Result> start(String... arguments) {
        var command = new ArrayList<>(List.of(arguments));
        command.addFirst(Checkout.root().resolve("cartwheel").toString());
        return start(new ProcessBuilder(command).directory(new File("/")));
    }

    /** Runs lines as if they were typed in the checkout. */
    public Result shell(String script) {
        return start(new ProcessBuilder("sh", "-ec", script).directory(Checkout.root().toFile()))
                .join();
    }

    private CompletableFuture<Result> start(ProcessBuilder builder) {
        builder.environment().put("no_proxy", Loopback.HOST);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("CARTWHEEL_NO_BUILD", "1");
        builder.environment().put("CARTWHEEL_HOME", stack.home().root().toString());
        builder.environment().put("CARTWHEEL_PORT_OFFSET", "" + stack.plan().ports().offset());
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            return text(process.getInputStream())
                    .thenCombine(
                            text(process.getErrorStream()),
                            (out, err) -> new Result(process.onExit().join().exitValue(), out, err))
                    .orTimeout(6, TimeUnit.MINUTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CompletableFuture<String> text(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> new Thread(task).start());
    }
}
