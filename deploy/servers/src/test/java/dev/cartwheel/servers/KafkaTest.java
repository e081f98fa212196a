package dev.cartwheel.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class KafkaTest {
    private final Kafka kafka = TestServers.kafka();
    private final Map<String, Object> settings = Map.of("bootstrap.servers", kafka.bootstrap());

    @Test
    void anAcknowledgedRecordIsFlushedAndSurvivesKillNine() throws Exception {
        var text = new StringSerializer();
        try (Admin admin = Admin.create(settings);
                var producer = new KafkaProducer<>(settings, text, text)) {
            admin.createTopics(List.of(new NewTopic("kept", 1, (short) 1))).all().get();
            producer.send(new ProducerRecord<>("kept", "kettle")).get();
        }

        kafka.kill();
        kafka.start();

        try (Admin admin = Admin.create(settings)) {
            var partition = new TopicPartition("kept", 0);
            var end = admin.listOffsets(Map.of(partition, OffsetSpec.latest()));
            assertThat(end.partitionResult(partition).get().offset()).isEqualTo(1);

            var topic = new ConfigResource(ConfigResource.Type.TOPIC, "kept");
            var config = admin.describeConfigs(List.of(topic)).all().get().get(topic);
            assertThat(config.get("flush.messages").value()).isEqualTo("1");
        }
    }
}
