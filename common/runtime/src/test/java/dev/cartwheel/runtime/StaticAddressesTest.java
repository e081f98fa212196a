package dev.cartwheel.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.web.client.TestRestTemplate;
import org.springframework.boot.test.web.server.LocalManagementPort;
import org.springframework.cloud.client.loadbalancer.LoadBalancerClient;
import org.springframework.core.env.Environment;

/** A servlet service with no Nacos. */
@SpringBootTest(
        webEnvironment = WebEnvironment.RANDOM_PORT,
        properties = {
            "spring.config.name=overrides",
            "cartwheel.services.stock=127.0.0.1:1001, 127.0.0.1:1002",
            "cartwheel.services.portless=127.0.0.1"
        })
class StaticAddressesTest {

    @SpringBootConfiguration
    @EnableAutoConfiguration
    static class Service {}

    @Autowired private LoadBalancerClient balancer;
    @Autowired private Directory directory;
    @Autowired private Environment environment;
    @Autowired private TestRestTemplate http;
    @LocalManagementPort private int managementPort;

    @Test
    void callsByNameTakeTheAddressesInTurn() {
        assertThat(Stream.generate(() -> balancer.choose("stock").getPort()).limit(4))
                .containsExactlyInAnyOrder(1001, 1002, 1001, 1002);
        assertThat(balancer.choose("unlisted")).isNull();
    }

    @Test
    void anAddressWithoutAPortIsRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> directory.watch("portless"))
                .withMessageContaining("cartwheel.services.portless");
    }

    @Test
    void defaultsYieldToTheServicesOwnFile() {
        assertThat(environment.getProperty("server.address")).isEqualTo("127.0.0.1");
        assertThat(environment.getProperty("server.shutdown")).isEqualTo("immediate");
    }

    @Test
    void healthIsOnTheManagementPortOnly() {
        String path = "/actuator/health/readiness";

        assertThat(http.getForObject("http://127.0.0.1:" + managementPort + path, String.class))
                .contains("UP");
        assertThat(http.getForEntity(path, String.class).getStatusCode().value()).isEqualTo(404);
    }
}
