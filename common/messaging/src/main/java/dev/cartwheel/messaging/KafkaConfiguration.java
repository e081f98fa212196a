package dev.cartwheel.messaging;

import org.apache.kafka.clients.producer.KafkaProducer;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.context.annotation.Bean;

/** Kafka clients built from the {@code spring.kafka} settings. */
@AutoConfiguration
@EnableConfigurationProperties(KafkaProperties.class)
public class KafkaConfiguration {
    @Bean
    Topics topics(
            KafkaProperties kafka,
            @Value("${cartwheel.kafka.partitions:6}") int partitions,
            @Value("${cartwheel.kafka.replicas:#{null}}") @Nullable Integer replicas) {
        return new Topics(KafkaConfigBuilder.of(kafka).admin().build(), partitions, replicas);
    }

    @Bean
    Sender sender(KafkaProperties kafka, Topics topics) {
        return new Sender(
                () -> new KafkaProducer<>(KafkaConfigBuilder.of(kafka).producer().build()), topics);
    }
}
