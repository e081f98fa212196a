package dev.cartwheel.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.launcher.stack.Instance;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import tools.jackson.databind.ObjectMapper;

/** What a running service holds. */
public record Jvm(Instance process) {
    /** The histogram follows a full collection, and its last line ends with the total. */
    public long liveHeapBytes() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process asked =
                new ProcessBuilder(
                                jcmd, process.pid().orElseThrow().toString(), "GC.class_histogram")
                        .start();
        String histogram = new String(asked.getInputStream().readAllBytes(), UTF_8).strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }

    public long directBytes() throws IOException {
        return metric("jvm.buffer.memory.used?tag=id:direct");
    }

    public long threads() throws IOException {
        return metric("jvm.threads.live");
    }

    private long metric(String query) throws IOException {
        try (InputStream reply =
                process.managementUrl()
                        .resolve("/actuator/metrics/" + query)
                        .toURL()
                        .openStream()) {
            return new ObjectMapper().readTree(reply).requiredAt("/measurements/0/value").asLong();
        }
    }
}
