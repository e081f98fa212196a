package dev.cartwheel.bench.tracks;

import dev.cartwheel.bench.harness.Contender.Run;
import dev.cartwheel.bench.harness.StackContender;
import dev.cartwheel.bench.harness.Stopwatch;
import dev.cartwheel.bench.harness.Workbench;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.stack.Plan;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Wait;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Keeps the track consumer supplied straight through Kafka, so that it alone sets the pace. A run's
 * clock stops when every position is stored and every crossing has left the outbox.
 */
final class TrackBacklog extends StackContender {
    static final Plan PLAN = Workbench.plan(Service.JT808_GATEWAY).without(Server.NACOS);

    private static final int MOST_WAITING = 3 * Region.VEHICLES;

    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Region region = new Region();
    private final Map<String, Object> kafka;
    private final int fences;
    private long rounds;
    private long crossings;

    TrackBacklog(Stack stack, int fences) {
        super(stack);
        this.fences = fences;
        kafka = Map.of("bootstrap.servers", stack.kafka().bootstrap());
        Api operator = stack.operator().movedTo(stack.instance(Service.JT808_GATEWAY, 1).url());
        createAll(
                Region.VEHICLES,
                n -> operator.put("/terminals/" + Region.terminal(n), Map.of("plate", "A" + n)));
        createAll(fences, n -> operator.put("/geofences/fence-" + n, Region.fence(n)));
    }

    @Override
    public Run run(Duration length) {
        var settings = new HashMap<String, Object>(kafka);
        settings.putAll(Map.of("linger.ms", 100, "batch.size", 256 << 10));
        try (Admin admin = Admin.create(kafka);
                var producer =
                        new KafkaProducer<>(
                                settings, new StringSerializer(), new StringSerializer())) {
            long before = sent();
            var stopwatch = new Stopwatch(processes());
            for (long start = System.nanoTime();
                    System.nanoTime() - start < length.toNanos();
                    rounds++) {
                awaitBacklog(admin, MOST_WAITING);
                for (int vehicle = 0; vehicle < Region.VEHICLES; vehicle++) {
                    // A record that is lost shows as a backlog that never ends.
                    var _ =
                            producer.send(
                                    new ProducerRecord<>(
                                            TopicNames.TERMINAL_MESSAGES,
                                            Region.terminal(vehicle),
                                            region.record(vehicle, rounds)));
                }
                producer.flush();
            }
            awaitBacklog(admin, 0);
            Wait.orFail(PATIENCE, "crossings to be published", () -> count("outbox") == 0);
            Run run = Run.perSecond(sent() - before, stopwatch.stop());
            long earlier = crossings;
            crossings = count("geofence_event");
            return run.with(
                    "crossings in 1,000 positions",
                    1000.0 * (crossings - earlier) / run.operations());
        }
    }

    @Override
    public void audit() {
        long stored = count("track_point");
        long unpaired =
                count(
                        """
                        (SELECT 1 FROM geofence_event GROUP BY terminal, serial
                         HAVING SUM(IF(`change` = 'ENTERED', 1, -1)) NOT IN (0, 1)) visits\
                        """);
        if (stored != sent() || unpaired > 0 || (crossings > 0) != (fences > 0)) {
            throw new Failure(
                    "%d positions were sent and %d stored, with %d crossings and %d unpaired visits"
                            .formatted(sent(), stored, crossings, unpaired));
        }
    }

    private long sent() {
        return rounds * Region.VEHICLES;
    }

    private void awaitBacklog(Admin admin, long atMost) {
        Wait.orFail(
                PATIENCE,
                "the track consumer",
                () -> {
                    var offsets =
                            admin.listConsumerGroupOffsets("jt808-tracks")
                                    .partitionsToOffsetAndMetadata()
                                    .toCompletionStage()
                                    .toCompletableFuture()
                                    .join();
                    return sent()
                                    - offsets.values().stream()
                                            .mapToLong(OffsetAndMetadata::offset)
                                            .sum()
                            <= atMost;
                });
    }

    private long count(String rows) {
        return count(Service.JT808_GATEWAY, rows);
    }
}
