package dev.cartwheel.messaging;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/**
 * How many brokers hold a new topic. Kafka's own default is one, however large the cluster, and an
 * acknowledged record would go with that broker.
 */
record Replication(int replicas) {
    private static final int ENOUGH = 3;

    static Replication suiting(Admin admin) throws ExecutionException, InterruptedException {
        Collection<Node> brokers = admin.describeCluster().nodes().get();
        Node first =
                brokers.stream().findAny().orElseThrow(() -> new KafkaException("No broker is up"));
        var any = new ConfigResource(ConfigResource.Type.BROKER, first.idString());
        Config settings = requireNonNull(admin.describeConfigs(List.of(any)).all().get().get(any));
        return suiting(brokers.size(), settings);
    }

    /** Brokers that are down are not listed, but the offsets topic's setting counts on them. */
    static Replication suiting(int brokersUp, Config broker) {
        int brokers = Math.max(brokersUp, number(broker, "offsets.topic.replication.factor"));
        return new Replication(
                Math.max(Math.min(brokers, ENOUGH), number(broker, "default.replication.factor")));
    }

    /** With fewer than three replicas, demanding two would stop writes at the loss of one. */
    NewTopic appliedTo(NewTopic topic) {
        Map<String, String> settings = new HashMap<>(topic.configs());
        if (replicas >= ENOUGH) {
            settings.put(
                    TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG,
                    Integer.toString(Math.ceilDiv(replicas, 2)));
        }
        return new NewTopic(topic.name(), topic.numPartitions(), (short) replicas)
                .configs(settings);
    }

    /** Hosted clusters hide some settings. */
    private static int number(Config broker, String name) {
        ConfigEntry setting = broker.get(name);
        return setting == null || setting.value() == null ? 1 : Integer.parseInt(setting.value());
    }
}
