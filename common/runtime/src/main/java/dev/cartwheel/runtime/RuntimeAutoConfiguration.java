package dev.cartwheel.runtime;

import com.alibaba.cloud.nacos.NacosConfigProperties;
import com.alibaba.cloud.nacos.NacosDiscoveryProperties;
import com.alibaba.cloud.nacos.NacosPropertySourceRepository;
import com.alibaba.cloud.nacos.NacosServiceManager;
import com.alibaba.cloud.nacos.client.NacosPropertySource;
import com.alibaba.cloud.nacos.registry.NacosRegistrationCustomizer;
import java.util.Date;
import java.util.List;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cloud.commons.util.InetUtils;
import org.springframework.cloud.loadbalancer.annotation.LoadBalancerClients;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Provides the {@link Directory} and puts it behind Spring Cloud LoadBalancer. */
@AutoConfiguration
@LoadBalancerClients(defaultConfiguration = DirectoryInstances.class)
public class RuntimeAutoConfiguration {

    private static final String NACOS_DISCOVERY = "spring.cloud.nacos.discovery.enabled";

    @Bean
    OwnAddress ownAddress(InetUtils network) {
        return new OwnAddress(network);
    }

    @Bean
    @ConditionalOnBooleanProperty(name = NACOS_DISCOVERY, havingValue = false)
    Directory staticDirectory(Environment environment) {
        return new StaticDirectory(Binder.get(environment));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnBooleanProperty(NACOS_DISCOVERY)
    @Import(Leaving.class)
    static class WithNacos {

        @Bean
        Directory nacosDirectory(NacosServiceManager nacos, NacosDiscoveryProperties settings) {
            return new NacosDirectory(nacos.getNamingService(), settings.getGroup());
        }

        @Bean
        NacosRegistrationCustomizer reachableAddress(OwnAddress address) {
            return registration ->
                    registration
                            .getNacosDiscoveryProperties()
                            .setIp(address.reachable(registration.getHost()));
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
