package dev.cartwheel.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.alibaba.nacos.api.NacosFactory;
import com.alibaba.nacos.api.config.ConfigService;
import com.alibaba.nacos.api.exception.NacosException;
import com.alibaba.nacos.api.naming.NamingService;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class NacosTest {
    private final Nacos nacos = TestServers.nacos();

    @BeforeAll
    static void keepClientFilesInTarget() {
        System.setProperty("JM.LOG.PATH", "target/nacos-client");
        System.setProperty("JM.SNAPSHOT.PATH", "target/nacos-client");
        System.setProperty("com.alibaba.nacos.client.local.ip", Loopback.HOST);
    }

    @Test
    void aSubscriberIsToldOfANewInstance() throws NacosException {
        NamingService naming = NacosFactory.createNamingService(nacos.address());
        assertThat(naming.getAllInstances("kettles")).isEmpty();

        naming.registerInstance("kettles", Loopback.HOST, 1234);

        await().atMost(Duration.ofSeconds(30))
                .until(() -> naming.getAllInstances("kettles").size() == 1);
        naming.shutDown();
    }

    @Test
    void publishedConfigurationIsServed() throws NacosException {
        ConfigService config = NacosFactory.createConfigService(nacos.address());

        config.publishConfig("shop.yaml", "DEFAULT_GROUP", "name: 水壶");

        await().atMost(Duration.ofSeconds(30))
                .until(() ->
                        "name: 水壶".equals(config.getConfig("shop.yaml", "DEFAULT_GROUP", 3000)));
        config.shutDown();
    }

    @Test
    void aLauncherKilledJustAfterCreatingTheAdministratorLeavesNacosUsable() throws IOException {
        Files.delete(nacos.directory().resolve("data/admin-created"));

        assertThat(nacos.isReady()).isTrue();
    }

    @Test
    void theConsoleNeedsTheGeneratedPassword() {
        int console = nacos.consolePort();
        String login = "/v3/auth/user/login";

        assertThat(Loopback.answersOk(console, "/v3/console/core/namespace/list")).isFalse();
        assertThat(Loopback.acceptsForm(console, login, "username=nacos&password=nacos")).isFalse();
        assertThat(
                        Loopback.acceptsForm(
                                console, login, "username=nacos&password=" + nacos.password()))
                .isTrue();
    }
}
