package dev.cartwheel.runtime;

import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.client.ServiceInstance;

/** Reads {@code cartwheel.services.NAME}: a list of {@code host:port}. */
final class StaticDirectory implements Directory {

    private static final Logger log = LoggerFactory.getLogger(StaticDirectory.class);

    private final Binder settings;

    StaticDirectory(Binder settings) {
        this.settings = settings;
    }

    @Override
    public Supplier<List<ServiceInstance>> watch(String service) {
        String setting = "cartwheel.services." + service;
        List<ServiceInstance> instances =
                settings.bind(setting, Bindable.listOf(String.class)).orElseGet(List::of).stream()
                        .map(address -> instance(service, address, setting))
                        .toList();
        if (instances.isEmpty()) {
            log.warn("{} has no address: set {} or {}", service, setting, Defaults.NACOS_ADDRESS);
        }
        return () -> instances;
    }

    private static ServiceInstance instance(String service, String address, String setting) {
        URI uri = URI.create("http://" + address.strip());
        if (uri.getHost() == null || uri.getPort() < 0 || !uri.getPath().isEmpty()) {
            throw new IllegalArgumentException(setting + " takes host:port, not " + address);
        }
        return new DefaultServiceInstance(address, service, uri.getHost(), uri.getPort(), false);
    }
}
