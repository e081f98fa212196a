package dev.cartwheel.runtime;

import com.alibaba.cloud.nacos.registry.NacosAutoServiceRegistration;
import com.alibaba.cloud.nacos.registry.NacosRegistration;
import com.alibaba.cloud.nacos.registry.NacosServiceRegistry;
import java.time.Duration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.Ordered;

/**
 * Leaves Nacos, then keeps serving while callers hear of it. Spring Cloud Alibaba has such a wait,
 * but closes the Nacos client first, and waits even in a process that never registered.
 */
record Leaving(
        ApplicationContext context,
        NacosServiceRegistry registry,
        NacosRegistration registration,
        NacosAutoServiceRegistration state)
        implements ApplicationListener<ContextClosedEvent>, Ordered {
    /** Nacos gathers changes for half a second before it pushes them. */
    private static final Duration NOTICE = Duration.ofSeconds(2);

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void onApplicationEvent(ContextClosedEvent closing) {
        if (closing.getApplicationContext().equals(context) && state.isRunning()) {
            registry.deregister(registration);
            try {
                Thread.sleep(NOTICE);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
