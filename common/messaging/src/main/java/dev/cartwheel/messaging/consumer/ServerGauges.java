package dev.cartwheel.messaging.consumer;

import dev.cartwheel.runtime.observe.AskedGauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.sql.Connection;
import java.util.List;
import javax.sql.DataSource;
import org.redisson.api.RedissonClient;

/** What a scrape asks of Kafka, MySQL and Redis. */
final class ServerGauges {
    ServerGauges(
            MeterRegistry metrics,
            List<BatchConsumer<?>> consumers,
            Lags lags,
            DeadLetterMapper deadLetters,
            DataSource database,
            RedissonClient redis) {
        for (BatchConsumer<?> consumer : consumers) {
            AskedGauge.builder("cartwheel.consumer.lag", () -> lags.lagOf(consumer))
                    .description("Records that the group has yet to consume")
                    .tags("group", consumer.group(), "topic", consumer.topic())
                    .register(metrics);
        }
        AskedGauge.builder("cartwheel.dead.letters.waiting", deadLetters::countSome)
                .description("Dead letters neither replayed nor discarded, up to 10,000")
                .register(metrics);
        AskedGauge.dependency(metrics, "kafka", lags::reachesKafka);
        AskedGauge.dependency(
                metrics,
                "mysql",
                () -> {
                    try (Connection connection = database.getConnection()) {
                        return connection.isValid(2);
                    }
                });
        AskedGauge.dependency(
                metrics, "redis", () -> redis.getKeys().countExists("cartwheel:ping") >= 0);
    }
}
