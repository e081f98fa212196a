package dev.cartwheel.servers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A lone KRaft broker. With no replica to hold a write, it flushes each before answering. */
public final class Kafka extends JavaDaemon {
    private static final String SETTINGS =
            """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d
            advertised.listeners=PLAINTEXT://127.0.0.1:%1$d
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@127.0.0.1:%2$d
            log.dirs=data
            log.flush.interval.messages=1
            log.segment.bytes=134217728
            log.cleaner.dedupe.buffer.size=8388608
            auto.create.topics.enable=false
            group.initial.rebalance.delay.ms=0
            group.min.session.timeout.ms=1000
            group.coordinator.threads=1
            offsets.topic.num.partitions=1
            offsets.topic.replication.factor=1
            transaction.state.log.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            share.coordinator.state.topic.num.partitions=1
            share.coordinator.state.topic.replication.factor=1
            share.coordinator.state.topic.min.isr=1
            num.network.threads=2
            # After kill -9 the broker cannot register again until its old session has ended.
            broker.heartbeat.interval.ms=500
            broker.session.timeout.ms=4000
            """;

    /** ApiVersions version 0: size 10, key 18, correlation id 1, no client id. */
    private static final String API_VERSIONS = "\0\0\0\n\0\022\0\0\0\0\0\1\0\0";

    private final String overrides;

    public Kafka(Site site, int port, int controllerPort) {
        this(site, port, controllerPort, "");
    }

    /**
     * @param overrides lines for the end of the settings file
     */
    public Kafka(Site site, int port, int controllerPort, String overrides) {
        super("kafka", site, List.of(port, controllerPort));
        this.overrides = overrides;
    }

    public String bootstrap() {
        return address();
    }

    @Override
    protected Command prepare() throws IOException {
        Path settings =
                Disk.write(
                        directory().resolve("server.properties"),
                        SETTINGS.formatted(port(), ports().getLast()) + overrides);
        Command java =
                Command.java().with("-Xms256m", "-Xmx512m", "-Djava.net.preferIPv4Stack=true");
        return running(java, Program.ofServer("kafka", "dev.cartwheel.servers.kafka.KafkaMain"))
                .with(settings.toString());
    }

    @Override
    protected boolean answers() {
        return Loopback.ask(port(), API_VERSIONS, 8).endsWith("\0\0\0\1");
    }
}
