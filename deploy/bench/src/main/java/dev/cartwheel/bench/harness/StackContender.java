package dev.cartwheel.bench.harness;

import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.audit.Audit;
import dev.cartwheel.launcher.demo.Crowd;
import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectMapper;

/** A side that is a running stack under load from this process. */
public abstract class StackContender implements Contender {

    private static final int REQUESTS_AT_ONCE = 64;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Stack stack;

    protected StackContender(Stack stack) {
        this.stack = stack;
    }

    protected final Stack stack() {
        return stack;
    }

    /** For a {@link Stopwatch}: every process of the stack, and this one as "load". */
    protected final Map<String, ProcessHandle> processes() {
        Map<String, ProcessHandle> processes = new LinkedHashMap<>();
        for (Daemon process : stack.running()) {
            process.pid()
                    .flatMap(ProcessHandle::of)
                    .ifPresent(handle -> processes.put(process.name(), handle));
        }
        processes.put("load", ProcessHandle.current());
        return processes;
    }

    /**
     * @param rows what follows {@code FROM}, in the service's schema
     */
    protected final long count(Service service, String rows) {
        try (Connection connection = stack.schema(service).connect();
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("SELECT COUNT(*) FROM " + rows)) {
            count.next();
            return count.getLong(1);
        } catch (SQLException e) {
            throw new Failure("Cannot count " + rows + ": " + e.getMessage(), e);
        }
    }

    /** Makes the requests numbered from 0, several at once. Each must succeed. */
    protected static void createAll(int count, Function<Integer, Reply> request) {
        IntStream.range(0, count)
                .boxed()
                .gather(
                        Gatherers.mapConcurrent(
                                REQUESTS_AT_ONCE, n -> Crowd.persistently(() -> request.apply(n))))
                .forEach(Reply::successful);
    }

    /** The checks of {@code ./cartwheel audit}. */
    @Override
    public void audit() {
        Audit.Report report = Audit.run(stack, _ -> {});
        if (!report.passed()) {
            throw new Failure(report.toString());
        }
    }

    @Override
    public final Duration compilation() {
        Duration total = Duration.ZERO;
        for (Daemon process : stack.running()) {
            if (process instanceof Instance service) {
                total = total.plus(compilationOf(service));
            }
        }
        return total;
    }

    private static Duration compilationOf(Instance service) {
        var metric = service.managementUrl().resolve("/actuator/metrics/jvm.compilation.time");
        try (InputStream reply = metric.toURL().openStream()) {
            return Duration.ofMillis(
                    JSON.readTree(reply).requiredAt("/measurements/0/value").asLong());
        } catch (IOException | JacksonException e) {
            throw new Failure("Cannot read " + metric + " of " + service + ": " + e, e);
        }
    }
}
