package dev.cartwheel.runtime;

import java.util.List;
import java.util.function.Supplier;
import org.springframework.cloud.client.ServiceInstance;

/** Where the instances of each service are. */
public interface Directory {

    /**
     * Starts following a service. This call may wait for Nacos; the supplier never waits, and gives
     * the latest list, which is the same object until it changes.
     */
    Supplier<List<ServiceInstance>> watch(String service);
}
