package dev.cartwheel.bench.terminals;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.bench.harness.Contender;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Loopback;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Any JT/T 808 server on this machine that lets the load's terminals register. */
record OtherServer(String name, InetSocketAddress address, ProcessHandle process, ReportLoad load)
        implements Contender {
    static final String ADDRESS = "CARTWHEEL_BENCH_JT808_ADDRESS";
    static final String PID = "CARTWHEEL_BENCH_JT808_PID";

    private static final Pattern HOST_AND_PORT = Pattern.compile("(.+):(\\d{1,5})");

    /** The fourth column of {@code jstat -compiler}, in seconds. */
    private static final Pattern COMPILE_TIME =
            Pattern.compile("(?m)^(?:\\s*\\d+){3}\\s+(\\d+\\.\\d+)");

    static OtherServer acknowledging(Workbench workbench, ReportLoad load) {
        Daemon server = workbench.launch("acknowledger", AcknowledgerProcess::new);
        return new OtherServer(
                "a Netty server that only acknowledges",
                new InetSocketAddress(Loopback.ADDRESS, server.port()),
                server.pid().flatMap(ProcessHandle::of).orElseThrow(),
                load);
    }

    /** The server that the environment names, if it names one. */
    static Optional<OtherServer> given(Map<String, String> environment, ReportLoad load) {
        String address = environment.getOrDefault(ADDRESS, "");
        String pid = environment.getOrDefault(PID, "");
        return address.isEmpty() && pid.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new OtherServer(
                                "the server at " + address,
                                addressOf(address),
                                processOf(pid),
                                load));
    }

    @Override
    public Run run(Duration length) {
        Map<String, ProcessHandle> processes = new LinkedHashMap<>();
        processes.put("server", process);
        processes.put("load", ProcessHandle.current());
        return load.run(address, length, processes, "server");
    }

    /** Zero for a process that is not a JVM. */
    @Override
    public Duration compilation() {
        String jstat = Path.of(System.getProperty("java.home"), "bin", "jstat").toString();
        try {
            Process reading =
                    new ProcessBuilder(
                                    jstat,
                                    "-J-Duser.language=en",
                                    "-compiler",
                                    Long.toString(process.pid()))
                            .redirectErrorStream(true)
                            .start();
            Matcher time =
                    COMPILE_TIME.matcher(
                            new String(reading.getInputStream().readAllBytes(), UTF_8));
            return time.find() ? Duration.parse("PT" + time.group(1) + "S") : Duration.ZERO;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** It promises nothing but its replies, and the load has checked each of those. */
    @Override
    public void audit() {}

    private static InetSocketAddress addressOf(String text) {
        Matcher parts = HOST_AND_PORT.matcher(text);
        InetAddress host =
                parts.matches()
                        ? NetUtil.createInetAddressFromIpAddressString(parts.group(1))
                        : null;
        if (host == null
                || !host.isLoopbackAddress()
                || Integer.parseInt(parts.group(2)) > 0xFFFF) {
            throw new Failure(
                    ADDRESS + " must be a loopback address and a port, such as 127.0.0.1:7100");
        }
        return new InetSocketAddress(host, Integer.parseInt(parts.group(2)));
    }

    private static ProcessHandle processOf(String pid) {
        return Optional.of(pid)
                .filter(text -> text.matches("\\d{1,10}"))
                .flatMap(text -> ProcessHandle.of(Long.parseLong(text)))
                .orElseThrow(() -> new Failure(PID + " must be the id of that server's process"));
    }
}
