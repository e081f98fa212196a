package dev.cartwheel.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.cloud.nacos.NacosConfigManager;
import com.alibaba.cloud.nacos.NacosDiscoveryProperties;
import com.alibaba.cloud.nacos.NacosServiceManager;
import com.alibaba.nacos.api.exception.NacosException;
import dev.cartwheel.runtime.Directory;
import dev.cartwheel.runtime.OwnAddress;
import dev.cartwheel.traffic.cluster.PeerTls;
import dev.cartwheel.traffic.cluster.Peers;
import dev.cartwheel.traffic.cluster.TokenClient;
import dev.cartwheel.traffic.counts.CountRoute;
import dev.cartwheel.traffic.dashboard.CommandPort;
import dev.cartwheel.traffic.dashboard.DashboardSettings;
import dev.cartwheel.traffic.dashboard.Heartbeat;
import dev.cartwheel.traffic.editing.Documents;
import dev.cartwheel.traffic.editing.Editor;
import dev.cartwheel.traffic.editing.Instances;
import dev.cartwheel.traffic.editing.RuleRoutes;
import dev.cartwheel.traffic.rules.Breakers;
import dev.cartwheel.traffic.rules.CallerLists;
import dev.cartwheel.traffic.rules.FlowRules;
import dev.cartwheel.traffic.rules.Gate;
import dev.cartwheel.traffic.rules.Host;
import dev.cartwheel.traffic.rules.HotParameters;
import dev.cartwheel.traffic.rules.RuleBook;
import dev.cartwheel.traffic.rules.RuleType;
import dev.cartwheel.traffic.rules.Switches;
import dev.cartwheel.traffic.rules.SystemRules;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.io.ClassPathResource;

/** Traffic control for a process that provides a {@link Host}, and perhaps more rule types. */
@Configuration(proxyBeanMethods = false)
@Import({RuleRoutes.class, CountRoute.class})
public class TrafficConfiguration {
    private static final String BASELINE = "traffic-baseline.json";
    private static final String NAME = "${cartwheel.sentinel.name}";
    private static final String SERVICE = "${spring.application.name}";

    @Bean
    Gate gate() {
        return new Gate();
    }

    @Bean
    RuleBook ruleBook(Host host, Gate gate, ObjectProvider<RuleType<?>> more) throws IOException {
        var flow = new FlowRules(host);
        List<RuleType<?>> types =
                new ArrayList<>(
                        List.of(
                                flow,
                                new Breakers(),
                                new HotParameters(host),
                                new SystemRules(),
                                new CallerLists(host)));
        if (!host.isGateway()) {
            types.add(new Switches(flow));
        }
        more.forEach(types::add);
        return new RuleBook(
                types, host, gate, new ClassPathResource(BASELINE).getContentAsString(UTF_8));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnBooleanProperty("spring.cloud.nacos.config.enabled")
    @Import({Instances.class, Editor.class, TokenClient.class})
    static class WithNacos {
        @Bean
        Documents ruleDocuments(
                NacosConfigManager nacos, @Value(SERVICE) String service, RuleBook book)
                throws NacosException {
            return new Documents(
                    nacos.getConfigService(),
                    nacos.getNacosConfigProperties().getGroup(),
                    service,
                    book);
        }

        @Bean
        Peers peers(
                @Value(SERVICE) String service,
                @Value(NAME) String name,
                NacosServiceManager nacos,
                NacosDiscoveryProperties settings,
                Directory directory,
                OwnAddress address,
                ServerProperties server,
                SslBundles bundles)
                throws GeneralSecurityException {
            return new Peers(
                    service,
                    name,
                    nacos.getNamingService(),
                    settings,
                    directory,
                    address,
                    PeerTls.ownFingerprint(server.getSsl(), bundles));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnExpression("!'${cartwheel.sentinel.dashboard:}'.isBlank()")
    @EnableConfigurationProperties(DashboardSettings.class)
    @Import(CommandPort.class)
    static class WithDashboard {
        @Bean
        Heartbeat heartbeat(
                DashboardSettings settings,
                @Value(NAME) String name,
                Host host,
                OwnAddress address,
                CommandPort commands) {
            return new Heartbeat(
                    settings.dashboard(),
                    name,
                    host.isGateway(),
                    address.reachable(settings.address()),
                    commands.port());
        }
    }
}
