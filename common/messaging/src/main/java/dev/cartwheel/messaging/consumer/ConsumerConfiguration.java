package dev.cartwheel.messaging.consumer;

import dev.cartwheel.messaging.Topics;
import dev.cartwheel.runtime.observe.Tracing;
import dev.cartwheel.store.Loops;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;

/** Runs every {@link BatchConsumer} bean, and serves their dead letters and their lag. */
@AutoConfiguration
@Import({
    DeadLetters.class,
    DeadLetterRoutes.class,
    Lags.class,
    BacklogRoute.class,
    ServerGauges.class
})
public class ConsumerConfiguration {
    @Bean
    Consumers consumers(
            List<BatchConsumer<?>> consumers,
            KafkaProperties kafka,
            DeadLetters deadLetters,
            Topics topics,
            Loops loops,
            Tracing tracing,
            MeterRegistry metrics) {
        return new Consumers(
                consumers,
                new DefaultKafkaConsumerFactory<>(KafkaConfigBuilder.of(kafka).consumer().build()),
                consumer -> new Listener<>(consumer, deadLetters, tracing, metrics),
                topics,
                loops);
    }
}
