package dev.cartwheel.messaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicationTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a lone broker,              1, 1, 1, 1,",
        "two brokers,                2, 1, 1, 2,",
        "Kafka's defaults,           3, 3, 1, 3, 2",
        "two of three still starting, 1, 3, 1, 3, 2",
        "a large cluster,            9, 3, 1, 3, 2",
        "a cluster that wants more,  9, 3, 5, 5, 3",
        "hidden settings,            6,  ,  , 3, 2"
    })
    void aNewTopicSurvivesTheLossOfABrokerWhereverItCan(
            String cluster,
            int brokersUp,
            String offsetsReplicas,
            String defaultReplicas,
            short replicas,
            String inSync) {
        var broker =
                new Config(
                        List.of(
                                new ConfigEntry(
                                        "offsets.topic.replication.factor", offsetsReplicas),
                                new ConfigEntry("default.replication.factor", defaultReplicas)));
        var wanted = new NewTopic("notes", 6, (short) 1).configs(Map.of("retention.ms", "1"));

        NewTopic topic = Replication.suiting(brokersUp, broker).appliedTo(wanted);

        assertThat(topic.replicationFactor()).as(cluster).isEqualTo(replicas);
        assertThat(topic.configs().get("min.insync.replicas")).isEqualTo(inSync);
        assertThat(topic.configs()).containsEntry("retention.ms", "1");
        assertThat(topic.numPartitions()).isEqualTo(6);
    }
}
