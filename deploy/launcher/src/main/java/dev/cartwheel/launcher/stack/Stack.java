package dev.cartwheel.launcher.stack;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Kafka;
import dev.cartwheel.servers.MySql;
import dev.cartwheel.servers.Nacos;
import dev.cartwheel.servers.Passwords;
import dev.cartwheel.servers.Redis;
import dev.cartwheel.servers.Schema;
import dev.cartwheel.servers.SentinelDashboard;
import dev.cartwheel.servers.Site;
import dev.cartwheel.servers.Site.Lifetime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A plan applied to a home. All state is on disk, so any number of these, in any JVM, may describe
 * the same running stack.
 *
 * {@snippet :
 * Plan plan = Plan.standard().withOffset(100).withInstances(Service.ORDER_SERVICE, 2);
 * var stack = new Stack(Home.at(directory), plan, Lifetime.TIED);
 * stack.up(System.err::println);
 * stack.instance(Service.ORDER_SERVICE, 2).kill();
 * stack.customer("alice").get("/orders");
 * }
 */
public record Stack(Home home, Plan plan, Lifetime lifetime) {
    private static final Duration TOKEN_LIFE = Duration.ofDays(1);

    /** The stack of {@code CARTWHEEL_HOME} as it was last brought up, or else the standard one. */
    public static Stack fromEnvironment() {
        Home home = Home.fromEnvironment();
        Plan plan =
                Plan.read(home.planFile())
                        .orElseGet(() -> Plan.standard().withOffsetFromEnvironment());
        return new Stack(home, plan, Lifetime.DETACHED);
    }

    /** The same home under a changed plan, which takes effect at its {@link #up}. */
    public Stack with(UnaryOperator<Plan> change) {
        return new Stack(home, change.apply(plan), lifetime);
    }

    /**
     * Makes what runs match the plan: stops what is surplus or outdated, starts what is missing,
     * and returns once the gateway routes to every service.
     */
    public void up(Consumer<String> progress) {
        exclusively(progress, () -> new Transition(this, progress).up());
    }

    /** Stops everything and forgets the plan. Data, logs and secrets are kept. */
    public void down(Consumer<String> progress) {
        if (Files.notExists(home.root())) return;
        exclusively(progress, () -> stopAll(progress));
    }

    /** Stops everything and deletes its data, logs and secrets. */
    public void purge(Consumer<String> progress) {
        if (Files.notExists(home.root())) return;
        exclusively(
                progress,
                () -> {
                    started().forEach(Daemon::kill);
                    home.purge(List.copyOf(everyProcess().keySet()));
                });
    }

    /** Stops the processes that {@link #names} gives for a name. */
    public void stop(String name, Consumer<String> progress) {
        List<String> names = names(name);
        if (Files.notExists(home.root())) return;
        exclusively(
                progress,
                () ->
                        new Transition(this, progress)
                                .stop(
                                        started().stream()
                                                .filter(p -> names.contains(p.name()))
                                                .toList()));
    }

    /**
     * The servers and services that are running, whether or not the plan has them: servers first.
     */
    public List<Daemon> running() {
        return started().stream().filter(process -> !(process instanceof DemoVans)).toList();
    }

    /**
     * Starts {@code jt808 simulate} with these options as {@code demo-vans}, unless that is
     * running.
     */
    public void leaveVansDriving(String... options) {
        exclusively(_ -> {}, () -> vans(options).start());
    }

    public void stopVans() {
        stop(DemoVans.NAME, _ -> {});
    }

    private Daemon vans(String... options) {
        return new DemoVans(home.site(DemoVans.NAME, lifetime), List.of(options));
    }

    List<Daemon> started() {
        return everyProcess().entrySet().stream()
                .filter(entry -> home.hasRun(entry.getKey()))
                .map(entry -> entry.getValue().get())
                .filter(Daemon::isRunning)
                .toList();
    }

    /** The name of every process that a stack can have. */
    public List<String> names() {
        return List.copyOf(everyProcess().keySet());
    }

    /**
     * The processes that a user means by a name: a server, a service's instances, or one of those.
     */
    public List<String> names(String name) {
        List<String> known = new ArrayList<>();
        for (Server server : Server.values()) known.add(server.id());
        for (Service service : Service.values()) {
            if (service.id().equals(name)) {
                return numbers(Service.MAX_INSTANCES).mapToObj(service::instanceName).toList();
            }
            known.add(service.id());
        }
        if (names().contains(name)) return List.of(name);
        throw new Failure(
                "No process is called '%s'. Names: %s".formatted(name, String.join(", ", known)));
    }

    public MySql mysql() {
        return new MySql(site(Server.MYSQL), plan.ports().mysql(), password(Server.MYSQL.id()));
    }

    public Redis redis() {
        return new Redis(site(Server.REDIS), plan.ports().redis(), password(Server.REDIS.id()));
    }

    public Kafka kafka() {
        return new Kafka(site(Server.KAFKA), plan.ports().kafka(), plan.ports().kafkaController());
    }

    public Nacos nacos() {
        Ports ports = plan.ports();
        return new Nacos(
                site(Server.NACOS),
                ports.nacos(),
                ports.nacosConsole(),
                password(Server.NACOS.id()));
    }

    public SentinelDashboard dashboard() {
        Server server = Server.SENTINEL_DASHBOARD;
        return new SentinelDashboard(site(server), plan.ports().dashboard(), password(server.id()));
    }

    public Daemon server(Server server) {
        return switch (server) {
            case MYSQL -> mysql();
            case REDIS -> redis();
            case KAFKA -> kafka();
            case NACOS -> nacos();
            case SENTINEL_DASHBOARD -> dashboard();
        };
    }

    /** One instance of a service, counted from 1. It need not be in the plan to be started. */
    public Instance instance(Service service, int number) {
        Site site = home.site(service.instanceName(number), lifetime);
        return new Instance(
                service, number, site, plan, () -> Wiring.forInstance(this, service, number));
    }

    /** The instances that the plan has. */
    public List<Instance> instances(Service service) {
        return numbers(plan.instances(service)).mapToObj(n -> instance(service, n)).toList();
    }

    /**
     * A service's schema, with the service's own account. {@code mysql().admin()} sees them all.
     */
    public Schema schema(Service service) {
        String name =
                service.schema()
                        .orElseThrow(() ->
                                new IllegalArgumentException(service.id() + " has no schema"));
        return mysql().schema(name, password(name)).unencrypted();
    }

    public URI gateway() {
        return instance(Service.GATEWAY, 1).url();
    }

    public InstallationKey key() {
        return InstallationKey.parse(
                home.secret("auth-key", () -> InstallationKey.generate().encoded()));
    }

    public String token(String subject, Role role) {
        return key().sign(subject, role, TOKEN_LIFE);
    }

    /** The API at the gateway, with no token. */
    public Api api() {
        return Api.at(gateway());
    }

    public Api customer(String subject) {
        return api().as(token(subject, Role.CUSTOMER));
    }

    public Api operator() {
        return api().as(token("operator", Role.OPERATOR));
    }

    /** What {@code ./cartwheel env} prints. */
    public Map<String, String> clientEnvironment() {
        return Wiring.forClients(this);
    }

    /** In the form that Standard Webhooks gives to a secret. */
    String paymentSecret() {
        return home.secret("payment", () -> "whsec_" + InstallationKey.generate().encoded());
    }

    String password(String owner) {
        return home.secret(owner, Passwords::generate);
    }

    List<Instance> instances() {
        return Arrays.stream(Service.values()).flatMap(s -> instances(s).stream()).toList();
    }

    private void stopAll(Consumer<String> progress) throws IOException {
        new Transition(this, progress).stop(started());
        Files.deleteIfExists(home.planFile());
    }

    /** Lazy, because describing a server generates its password. */
    private Map<String, Supplier<Daemon>> everyProcess() {
        var all = new LinkedHashMap<String, Supplier<Daemon>>();
        for (Server server : Server.values()) all.put(server.id(), () -> server(server));
        for (Service service : Service.values()) {
            numbers(Service.MAX_INSTANCES)
                    .forEach(n -> all.put(service.instanceName(n), () -> instance(service, n)));
        }
        all.put(DemoVans.NAME, this::vans);
        return all;
    }

    private Site site(Server server) {
        return home.site(server.id(), lifetime);
    }

    private static IntStream numbers(int count) {
        return IntStream.rangeClosed(1, count);
    }

    Disk.Lock lock(Consumer<String> progress) throws IOException {
        return home.lock(
                () -> progress.accept("Waiting for another command that is changing this stack"));
    }

    private interface Change {
        void run() throws IOException;
    }

    private void exclusively(Consumer<String> progress, Change change) {
        try (Disk.Lock _ = lock(progress)) {
            change.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
