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
import org.springframework.boot.test.web.server.LocalManagementPort;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.cloud.client.loadbalancer.LoadBalancerClient;
import org.springframework.core.env.Environment;
import org.springframework.test.web.servlet.client.RestTestClient;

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
    @LocalServerPort private int port;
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
        String url = "http://127.0.0.1:{port}/actuator/health/readiness";
        RestTestClient http = RestTestClient.bindToServer().build();
        http.get()
                .uri(url, managementPort)
                .exchange()
                .expectBody()
                .jsonPath("status")
                .isEqualTo("UP");
        http.get().uri(url, port).exchange().expectStatus().isNotFound();
    }
}
