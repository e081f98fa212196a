package dev.cartwheel.runtime;

import com.alibaba.cloud.nacos.NacosConfigProperties;
import com.alibaba.cloud.nacos.NacosDiscoveryProperties;
import com.alibaba.cloud.nacos.NacosPropertySourceRepository;
import com.alibaba.cloud.nacos.NacosServiceManager;
import com.alibaba.cloud.nacos.client.NacosPropertySource;
import com.alibaba.cloud.nacos.registry.NacosRegistrationCustomizer;
import java.util.Date;
import java.util.List;
import java.util.Set;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cloud.commons.util.InetUtils;
import org.springframework.cloud.loadbalancer.annotation.LoadBalancerClients;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Provides the {@link Directory} and puts it behind Spring Cloud LoadBalancer. */
@AutoConfiguration
@LoadBalancerClients(defaultConfiguration = DirectoryInstances.class)
public class RuntimeAutoConfiguration {

    private static final String NACOS_DISCOVERY = "spring.cloud.nacos.discovery.enabled";

    @Bean
    @ConditionalOnBooleanProperty(name = NACOS_DISCOVERY, havingValue = false)
    Directory staticDirectory(Environment environment) {
        return new StaticDirectory(Binder.get(environment));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnBooleanProperty(NACOS_DISCOVERY)
    static class WithNacos {

        private static final Set<String> EVERY_INTERFACE = Set.of("0.0.0.0", "::");

        @Bean
        Directory nacosDirectory(NacosServiceManager nacos, NacosDiscoveryProperties settings) {
            return new NacosDirectory(nacos.getNamingService(), settings.getGroup());
        }

        /** A process registers the address it listens on, which a wildcard does not tell. */
        @Bean
        NacosRegistrationCustomizer reachableAddress(InetUtils network) {
            return registration -> {
                if (EVERY_INTERFACE.contains(registration.getHost())) {
                    registration
                            .getNacosDiscoveryProperties()
                            .setIp(network.findFirstNonLoopbackHostInfo().getIpAddress());
                }
            };
        }

        /** The library follows only documents that parsed at start, and would miss a correction. */
        @Bean
        @ConditionalOnBooleanProperty("spring.cloud.nacos.config.enabled")
        @SuppressWarnings("JavaUtilDate")
        InitializingBean followMalformedDocuments(
                NacosConfigProperties settings, Environment environment) {
            String service = environment.getRequiredProperty(Defaults.SERVICE_NAME);
            return () -> {
                for (String document : Defaults.nacosDocumentsOf(service)) {
                    NacosPropertySourceRepository.collectNacosPropertySource(
                            new NacosPropertySource(
                                    List.of(), settings.getGroup(), document, new Date(), true));
                }
            };
        }
    }
}
