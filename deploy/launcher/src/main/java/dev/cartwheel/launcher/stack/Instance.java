package dev.cartwheel.launcher.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.JavaDaemon;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Program;
import dev.cartwheel.servers.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.zip.CRC32;

/** One process of a service. */
public final class Instance extends JavaDaemon {
    private static final String JAVA_OPTIONS = "CARTWHEEL_JAVA_OPTIONS";

    /**
     * Ten times the JVM's own thresholds. Optimising what is hot only while Spring starts would
     * take a third of the start's CPU.
     */
    private static final String[] OPTIMISE_LATE = {
        "-XX:Tier4InvocationThreshold=50000",
        "-XX:Tier4MinInvocationThreshold=6000",
        "-XX:Tier4CompileThreshold=150000",
        "-XX:Tier4BackEdgeThreshold=400000"
    };

    private final Service service;
    private final boolean optimisesEarly;
    private final Path jar;
    private final InetAddress bound;
    private final boolean ipv4Only;
    private final Supplier<Map<String, String>> environment;

    Instance(
            Service service,
            int number,
            Site site,
            Plan plan,
            Supplier<Map<String, String>> environment) {
        super(service.instanceName(number), site, plan.ports().of(service, number));
        this.service = service;
        this.optimisesEarly = plan.optimisesEarly();
        this.jar = plan.jar(service);
        this.bound = boundAddress(service, plan);
        this.ipv4Only =
                (service == Service.JT808_GATEWAY ? plan.listen() : bound) instanceof Inet4Address;
        this.environment = environment;
    }

    static InetAddress boundAddress(Service service, Plan plan) {
        return service == Service.GATEWAY ? plan.listen() : InetAddress.ofLiteral(Loopback.HOST);
    }

    public Service service() {
        return service;
    }

    /** Where its API answers. */
    public URI url() {
        String host = bound.isAnyLocalAddress() ? Loopback.HOST : bound.getHostAddress();
        return URI.create(
                "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port());
    }

    /** Where {@code /actuator} answers. */
    public URI managementUrl() {
        return URI.create("http://" + Loopback.HOST + ":" + ports().get(1));
    }

    @Override
    protected Command prepare() throws IOException {
        Map<String, String> variables = environment.get();
        String options =
                variables.getOrDefault(
                        JAVA_OPTIONS, System.getenv().getOrDefault(JAVA_OPTIONS, ""));
        Command java =
                Command.java()
                        // Requests leave little but short-lived garbage, so much of the heap is
                        // young.
                        // Without the last option, loading Spring sets off full collections.
                        .with("-Xms512m", "-Xmx512m", "-Xmn192m", "-XX:MetaspaceSize=192m")
                        .with(optimisesEarly ? new String[0] : OPTIMISE_LATE)
                        .with("-Djava.net.preferIPv4Stack=" + ipv4Only)
                        // Nacos's and Sentinel's clients write to the user's home and announce the
                        // machine's outside address unless told otherwise.
                        .with("-Duser.home=" + directory())
                        .with("-Dcom.alibaba.nacos.client.local.ip=" + Loopback.HOST)
                        .with("-Dcsp.sentinel.heartbeat.client.ip=" + Loopback.HOST)
                        .with(options.isBlank() ? new String[0] : options.strip().split("\\s+"));
        return running(java, Program.ofJar(jar)).in(variables);
    }

    @Override
    protected boolean answers() {
        return Loopback.answersOk(ports().get(1), "/actuator/health/readiness");
    }

    /** Settings and our own jars. The manifest names the other libraries by version. */
    @Override
    protected String fingerprint() {
        var sum = new CRC32();
        sum.update(new TreeMap<>(environment.get()).toString().getBytes(UTF_8));
        try {
            for (Path own : Program.ofJar(jar).own()) sum.update(Files.readAllBytes(own));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Long.toHexString(sum.getValue());
    }
}
