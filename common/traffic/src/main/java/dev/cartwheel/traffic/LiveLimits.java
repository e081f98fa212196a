package dev.cartwheel.traffic;

import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cloud.context.environment.EnvironmentChangeEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;

/**
 * Applies a record of settings at once and again whenever Nacos changes it. A bad value is logged
 * and leaves the limits as they were, which at start means the record's defaults: one typing
 * mistake in Nacos must neither unguard every instance nor keep them from starting.
 */
public final class LiveLimits<T> implements ApplicationListener<EnvironmentChangeEvent> {

    private static final Logger log = LoggerFactory.getLogger(LiveLimits.class);

    private final Environment environment;
    private final String prefix;
    private final Class<T> type;
    private final Consumer<T> apply;
    private T inForce;

    public LiveLimits(Environment environment, String prefix, Class<T> type, Consumer<T> apply) {
        this.environment = environment;
        this.prefix = prefix;
        this.type = type;
        this.apply = apply;
        this.inForce = new Binder().bindOrCreate(prefix, type);
        reload();
    }

    @Override
    public void onApplicationEvent(EnvironmentChangeEvent event) {
        reload();
    }

    private synchronized void reload() {
        try {
            inForce = Binder.get(environment).bindOrCreate(prefix, type);
        } catch (BindException e) {
            log.error(
                    "Keeping {}, as {} is invalid: {}",
                    inForce,
                    e.getName(),
                    NestedExceptionUtils.getMostSpecificCause(e).getMessage());
        }
        apply.accept(inForce);
    }
}
