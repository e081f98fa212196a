package dev.cartwheel.servers.nacos;

import com.alibaba.nacos.naming.remote.udp.UdpConnector;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.objenesis.ObjenesisHelper;

/**
 * The connector that pushes to 1.x clients opens a UDP socket on every interface in its
 * constructor. Nacos needs the bean and we have no such clients, so it gets one whose constructor
 * never ran.
 */
final class NoUdpPush implements InstantiationAwareBeanPostProcessor {
    @Override
    public @Nullable Object postProcessBeforeInstantiation(Class<?> type, String name) {
        return type == UdpConnector.class ? ObjenesisHelper.newInstance(type) : null;
    }
}
