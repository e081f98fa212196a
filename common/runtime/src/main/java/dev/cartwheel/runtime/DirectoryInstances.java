package dev.cartwheel.runtime;

import java.util.List;
import java.util.function.Supplier;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.core.env.Environment;
import reactor.core.publisher.Flux;

/** One service's instances for Spring Cloud LoadBalancer, with no cache and no change of thread. */
final class DirectoryInstances implements ServiceInstanceListSupplier {

    private final String service;
    private final Supplier<List<ServiceInstance>> instances;

    DirectoryInstances(Directory directory, Environment environment) {
        this.service = environment.getRequiredProperty(LoadBalancerClientFactory.PROPERTY_NAME);
        this.instances = directory.watch(service);
    }

    @Override
    public String getServiceId() {
        return service;
    }

    @Override
    public Flux<List<ServiceInstance>> get() {
        return Flux.defer(() -> Flux.just(instances.get()));
    }
}
