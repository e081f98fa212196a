package dev.cartwheel.bench.modulith;

import dev.cartwheel.bench.orders.PlainOrderService;
import dev.cartwheel.id.Snowflake;
import dev.cartwheel.messaging.Topics;
import dev.cartwheel.messaging.outbox.Outbox;
import dev.cartwheel.messaging.outbox.OutboxRow;
import dev.cartwheel.orders.OrderService;
import java.time.Clock;
import java.util.List;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.modulith.events.EventExternalizationConfiguration;
import org.springframework.modulith.events.RoutingTarget;

/**
 * {@link PlainOrderService} with Spring Modulith's JDBC registry and Kafka externalisation in place
 * of the outbox table and its relay.
 */
public final class ModulithOrderService {
    public static void main(String[] args) {
        SpringApplication.run(
                new Class<?>[] {
                    OrderService.class, PlainOrderService.class, ModulithOrderService.class
                },
                args);
    }

    /** Fails the start if there are no such beans, so this can never measure our relay unawares. */
    @Bean
    static BeanFactoryPostProcessor withoutRelay() {
        return beans ->
                List.of("outbox", "relay")
                        .forEach(((BeanDefinitionRegistry) beans)::removeBeanDefinition);
    }

    @Bean
    Outbox publishingOutbox(ApplicationEventPublisher publisher, Snowflake ids, Clock clock) {
        return new PublishingOutbox(publisher, ids, clock);
    }

    @Bean
    static EventExternalizationConfiguration externalization() {
        return EventExternalizationConfiguration.externalizing()
                .selectByType(OutboxRow.class)
                .route(
                        OutboxRow.class,
                        row -> RoutingTarget.forTarget(row.topic()).andKey(row.recordKey()))
                .build();
    }

    @Bean
    KafkaTemplate<Object, Object> cloudEventTemplate(
            ProducerFactory<Object, Object> producers, Topics topics) {
        return new CloudEventTemplate(producers, topics);
    }
}
