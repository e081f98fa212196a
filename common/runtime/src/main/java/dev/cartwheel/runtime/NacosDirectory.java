package dev.cartwheel.runtime;

import com.alibaba.cloud.nacos.discovery.NacosServiceDiscovery;
import com.alibaba.nacos.api.exception.NacosException;
import com.alibaba.nacos.api.naming.NamingService;
import com.alibaba.nacos.api.naming.listener.Event;
import com.alibaba.nacos.api.naming.listener.NamingEvent;
import com.alibaba.nacos.api.naming.pojo.Instance;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cloud.client.ServiceInstance;

/**
 * Keeps the list that Nacos last pushed, so a look-up is a field read and is never stale for long.
 */
final class NacosDirectory implements Directory {

    private static final Logger log = LoggerFactory.getLogger(NacosDirectory.class);

    private final Map<String, Watch> watches = new ConcurrentHashMap<>();
    private final NamingService nacos;
    private final String group;

    NacosDirectory(NamingService nacos, String group) {
        this.nacos = nacos;
        this.group = group;
    }

    @Override
    public Supplier<List<ServiceInstance>> watch(String service) {
        return watches.computeIfAbsent(service, this::subscribe);
    }

    private Watch subscribe(String service) {
        var watch = new Watch(service);
        try {
            nacos.subscribe(service, group, watch::onPush);
        } catch (NacosException e) {
            // The client keeps the subscription and makes it when Nacos returns.
            log.warn("Nacos is unreachable; using the last known instances of {}", service);
        }
        try {
            watch.startWith(nacos.getAllInstances(service, group));
        } catch (NacosException e) {
            log.warn("No instance of {} is known until Nacos returns", service);
        }
        return watch;
    }

    private static final class Watch implements Supplier<List<ServiceInstance>> {

        private final String service;
        private volatile @Nullable List<ServiceInstance> latest;

        Watch(String service) {
            this.service = service;
        }

        @Override
        public List<ServiceInstance> get() {
            List<ServiceInstance> instances = latest;
            return instances == null ? List.of() : instances;
        }

        synchronized void startWith(List<Instance> instances) {
            if (latest == null) {
                update(instances);
            }
        }

        synchronized void onPush(Event event) {
            if (event instanceof NamingEvent change) {
                update(change.getInstances());
            }
        }

        private void update(List<Instance> instances) {
            latest =
                    List.copyOf(
                            NacosServiceDiscovery.hostToServiceInstanceList(instances, service));
            log.info("{} is at {}", service, get().stream().map(ServiceInstance::getUri).toList());
        }
    }
}
