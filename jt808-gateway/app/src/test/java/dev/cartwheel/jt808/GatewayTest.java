package dev.cartwheel.jt808;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.Status;
import dev.cartwheel.jt808.server.Registry;
import dev.cartwheel.jt808.server.ServerSettings;
import dev.cartwheel.jt808.server.TerminalServer;
import dev.cartwheel.messaging.Sender;
import dev.cartwheel.servers.FaultProxy;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Schema;
import dev.cartwheel.servers.TestServers;
import dev.cartwheel.store.Loops;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.buffer.ByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

/**
 * One gateway in both roles, on real MySQL, Kafka and Redis, shared by every test of the module.
 */
abstract class GatewayTest {
    static final int PORT = Loopback.freePort();
    static final int SECOND_PORT = Loopback.freePort();
    static final FaultProxy MYSQL_LINK = FaultProxy.to(TestServers.mysql().port());

    private static final Schema SCHEMA = TestServers.mysql().createSchema("fleet");
    private static final String KEY =
            Base64.getEncoder().encodeToString(new SecureRandom().generateSeed(32));
    private static final AtomicLong NUMBERS = new AtomicLong(13_700_000_000L);
    private static final List<String> LEAKS = new CopyOnWriteArrayList<>();

    static final ConfigurableApplicationContext GATEWAY =
            start("cartwheel.terminals.ports=" + PORT + "," + SECOND_PORT);
    static final Api API =
            new Api(
                    GATEWAY.getEnvironment()
                            .getRequiredProperty("local.server.port", Integer.class),
                    InstallationKey.parse(KEY));
    static final JdbcTemplate SQL = GATEWAY.getBean(JdbcTemplate.class);

    /** A terminal that no other test uses. It is not provisioned yet. */
    final String number = newNumber();

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    /**
     * A further server on the gateway's registry and Kafka, with settings and meters of its own.
     */
    record Extra(int port, MeterRegistry metrics) {}

    static ConfigurableApplicationContext start(String... settings) {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(45));
        Awaitility.setDefaultPollInterval(Duration.ofMillis(25));
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        ConfigurableApplicationContext context =
                SpringApplication.run(
                        Jt808Gateway.class,
                        Stream.concat(
                                        Stream.of(
                                                "server.port=0",
                                                "spring.datasource.url="
                                                        + SCHEMA.through(MYSQL_LINK).jdbcUrl(),
                                                "spring.datasource.username=" + SCHEMA.user(),
                                                "spring.datasource.password=" + SCHEMA.password(),
                                                "spring.kafka.bootstrap-servers="
                                                        + TestServers.kafka().bootstrap(),
                                                "spring.data.redis.host=127.0.0.1",
                                                "spring.data.redis.port="
                                                        + TestServers.redis().port(),
                                                "spring.data.redis.password="
                                                        + TestServers.redis().password(),
                                                "cartwheel.auth.key=" + KEY,
                                                "cartwheel.terminals.split.patience=700ms"),
                                        Stream.of(settings))
                                .map(setting -> "--" + setting)
                                .toArray(String[]::new));
        var leaks =
                new AppenderBase<ILoggingEvent>() {
                    @Override
                    protected void append(ILoggingEvent event) {
                        LEAKS.add(event.getFormattedMessage());
                    }
                };
        leaks.start();
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(ResourceLeakDetector.class))
                .addAppender(leaks);
        return context;
    }

    /** Netty reports a leak at the first allocation after the buffer was collected. */
    @AfterAll
    static void noBufferLeaked() {
        System.gc();
        for (int i = 0; i < 1000; i++) {
            ByteBufAllocator.DEFAULT.ioBuffer().release();
        }
        assertThat(LEAKS).isEmpty();
    }

    @AfterEach
    void closeWhatWasOpened() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    static String newNumber() {
        return Long.toString(NUMBERS.incrementAndGet());
    }

    <T extends AutoCloseable> T closing(T resource) {
        opened.push(resource);
        return resource;
    }

    Extra server(String... namesAndValues) {
        int port = Loopback.freePort();
        var given = new MapConfigurationPropertySource(Map.of("extra.ports", port));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            given.put("extra." + namesAndValues[i], namesAndValues[i + 1]);
        }
        var loops = new Loops();
        var metrics = new SimpleMeterRegistry();
        var server =
                new TerminalServer(
                        new Binder(given).bindOrCreate("extra", ServerSettings.class),
                        Protocol.standard(),
                        GATEWAY.getBean(Registry.class),
                        GATEWAY.getBean(Sender.class),
                        loops,
                        Clock.systemUTC(),
                        metrics);
        loops.start();
        closing(loops::stop);
        server.start();
        closing(server::stop);
        return new Extra(port, metrics);
    }

    /** Provisions a terminal that already holds {@link Device#CODE}. */
    static void provision(String number) {
        API.put("/terminals/" + number, "{plate:'A1',authCode:'" + Device.CODE + "'}").ok();
    }

    Device connect(String number, int port) {
        return closing(Device.overTcp(Address.of(number, Version.V2013), port));
    }

    Device online(String number, Version version, int port) {
        provision(number);
        return closing(Device.overTcp(Address.of(number, version), port)).authenticated();
    }

    Device online() {
        return online(number, Version.V2013, PORT);
    }

    static JsonNode terminal(String number) {
        return API.get("/terminals/" + number).ok();
    }

    static void awaitOnline(String number, boolean online) {
        await().until(() -> terminal(number).path("online").asBoolean() == online);
    }

    /** Waits for a list to have so many items. */
    static JsonNode items(String path, int count) {
        return await().until(
                        () -> API.get(path).ok().path("items"), items -> items.size() == count);
    }

    static JsonNode track(String number, int count) {
        return items("/terminals/" + number + "/positions?limit=1000", count);
    }

    static double counted(MeterRegistry metrics, String name, String... tags) {
        return metrics.find("cartwheel.terminal." + name).tags(tags).counters().stream()
                .mapToDouble(Counter::count)
                .sum();
    }

    static Location fix(Instant time, long alarm) {
        return new Location(
                alarm, Status.FIXED.mask(), 30.25, 120.15, 20, 45.6, 90, time, List.of());
    }

    static Instant ago(long seconds) {
        return Instant.now().truncatedTo(ChronoUnit.SECONDS).minusSeconds(seconds);
    }

    /** Every record of a key that a topic holds now. */
    static List<ConsumerRecord<String, String>> published(String topic, String key) {
        Map<String, Object> settings =
                Map.of(
                        "bootstrap.servers",
                        TestServers.kafka().bootstrap(),
                        "fetch.max.wait.ms",
                        50);
        try (var consumer =
                new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions =
                    consumer.partitionsFor(topic).stream()
                            .map(info -> new TopicPartition(topic, info.partition()))
                            .toList();
            List<ConsumerRecord<String, String>> found = new ArrayList<>();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (partitions.stream()
                    .anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(found::add);
            }
            return found.stream().filter(record -> key.equals(record.key())).toList();
        }
    }
}
