package dev.cartwheel.orders.webhook;

import dev.cartwheel.auth.InstallationKey;
import dev.cartwheel.auth.Role;
import dev.cartwheel.events.TopicNames;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import dev.cartwheel.servers.Schema;
import dev.cartwheel.servers.TestServers;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** This package and the common modules as a running service, with an operator's HTTP client. */
final class Instance implements AutoCloseable {
    static final String ALLOW_RECEIVERS = "cartwheel.webhooks.allowed-networks=127.0.0.1";

    private static final InstallationKey KEY = InstallationKey.generate();
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final ConfigurableApplicationContext context;

    record Reply(int status, JsonNode body) {}

    @EnableAutoConfiguration
    @ComponentScan(basePackageClasses = Intake.class)
    @EnableConfigurationProperties(WebhookSettings.class)
    static class Application {
        /** Mappers are found service-wide, and those of other packages lack their columns here. */
        @Bean
        static BeanFactoryPostProcessor mappersOnDemand() {
            return beans ->
                    Stream.of(beans.getBeanDefinitionNames())
                            .filter(name -> name.endsWith("Mapper"))
                            .forEach(name -> beans.getBeanDefinition(name).setLazyInit(true));
        }

        /** Stands in for another service's consumer, and can read nothing. */
        @Bean
        BatchConsumer<String> refusingConsumer() {
            return new BatchConsumer<>() {
                @Override
                public String topic() {
                    return TopicNames.FLEET_REQUESTS;
                }

                @Override
                public String group() {
                    return "refuser";
                }

                @Override
                public Optional<String> decode(ConsumerRecord<byte[], byte[]> record) {
                    throw new IllegalArgumentException("beyond me");
                }

                @Override
                public void apply(List<String> batch) {
                    throw new AssertionError("Nothing was decoded");
                }
            };
        }
    }

    Instance(Schema schema, String... settings) {
        Stream<String> common =
                Stream.of(
                        "server.port=0",
                        "management.server.port=-1",
                        "spring.datasource.url=" + schema.jdbcUrl(),
                        "spring.datasource.username=" + schema.user(),
                        "spring.datasource.password=" + schema.password(),
                        "spring.kafka.bootstrap-servers=" + TestServers.kafka().bootstrap(),
                        "spring.data.redis.host=127.0.0.1",
                        "spring.data.redis.port=" + TestServers.redis().port(),
                        "spring.data.redis.password=" + TestServers.redis().password(),
                        "cartwheel.auth.key=" + KEY.encoded());
        context =
                new SpringApplicationBuilder(Application.class)
                        .run(
                                Stream.concat(common, Stream.of(settings))
                                        .map(setting -> "--" + setting)
                                        .toArray(String[]::new));
    }

    static JsonNode json(String text) {

        return JSON.readTree(text);
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    Reply subscribe(String id, Receiver receiver, String... types) {
        return call(
                Role.OPERATOR,
                "PUT",
                "/" + id,
                JSON.valueToTree(Map.of("url", receiver.url(), "types", types)).toString());
    }

    Reply call(String method, String path) {
        return call(Role.OPERATOR, method, path, "");
    }

    Reply call(Role role, String method, String path, String body) {
        String port = context.getEnvironment().getProperty("local.server.port");
        HttpRequest request =
                HttpRequest.newBuilder(
                                URI.create("http://127.0.0.1:" + port + "/api/v1/webhooks" + path))
                        .header(
                                "Authorization",
                                "Bearer " + KEY.sign("tester", role, Duration.ofMinutes(5)))
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .build();
        HttpResponse<String> response =
                HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        return new Reply(response.statusCode(), json(response.body()));
    }

    @Override
    public void close() {
        context.close();
    }
}
