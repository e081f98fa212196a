package dev.cartwheel.launcher;

import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Daemon;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

@Command(name = "status", description = "List the running processes.")
final class Status implements Callable<Integer> {
    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    private record Row(Daemon process, long pid, boolean ready) {}

    @Override
    public Integer call() throws IOException {
        Stack stack = Stack.fromEnvironment();
        List<Row> rows =
                stack.running().stream()
                        .flatMap(p -> p.pid().map(pid -> new Row(p, pid, p.isReady())).stream())
                        .toList();
        if (json) printJson(stack, rows);
        else printTable(stack, rows);
        return 0;
    }

    private static void printTable(Stack stack, List<Row> rows) {
        if (rows.isEmpty()) {
            System.out.println("Nothing is running. Start it with: ./cartwheel up");
            return;
        }
        String line = "%-20s %8s %6s  %s%n";
        System.out.printf(line, "NAME", "PID", "PORT", "STATE");
        for (Row row : rows) {
            String state = row.ready() ? "ready" : "not ready";
            System.out.printf(line, row.process().name(), row.pid(), row.process().port(), state);
        }
        System.out.println("Gateway: " + stack.gateway());
    }

    // Scripts poll this command, and Jackson's mapper would double its running time.
    private static void printJson(Stack stack, List<Row> rows) throws IOException {
        JsonGenerator out =
                new JsonFactory().createGenerator(ObjectWriteContext.empty(), System.out);
        out.writeStartObject();
        out.writeStringProperty("gateway", stack.gateway().toString());
        out.writeNumberProperty("terminalPort", stack.plan().ports().terminals());
        out.writeArrayPropertyStart("processes");
        for (Row row : rows) {
            Daemon process = row.process();
            out.writeStartObject();
            out.writeStringProperty(
                    "name", process instanceof Instance i ? i.service().id() : process.name());
            out.writeStringProperty("instance", process.name());
            out.writeNumberProperty("pid", row.pid());
            out.writeNumberProperty("port", process.port());
            if (process instanceof Instance instance) {
                out.writeNumberProperty("managementPort", instance.managementUrl().getPort());
            }
            out.writeBooleanProperty("ready", row.ready());
            out.writeStringProperty("log", process.log().toString());
            out.writeEndObject();
        }
        out.writeEndArray();
        out.writeEndObject();
        out.writeRaw('\n');
        out.flush();
    }
}
