package dev.cartwheel.messaging.wakeup;

import dev.cartwheel.store.Loops;
import io.netty.resolver.DefaultAddressResolverGroup;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.data.redis.RedisProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** A Redis client that connects on first use, so that a service starts with Redis down. */
@AutoConfiguration
@EnableConfigurationProperties(RedisProperties.class)
public class RedisConfiguration {
    @Bean(destroyMethod = "shutdown")
    RedissonClient redisson(RedisProperties redis) {
        var config =
                new Config()
                        .setLazyInitialization(true)
                        .setCodec(StringCodec.INSTANCE)
                        // Netty's own resolver would open UDP sockets on every interface.
                        .setAddressResolverGroupFactory(
                                (_, _, _) -> DefaultAddressResolverGroup.INSTANCE)
                        .setThreads(2)
                        .setNettyThreads(2);
        config.useSingleServer()
                .setAddress(
                        (redis.getSsl().isEnabled() ? "rediss://" : "redis://")
                                + redis.getHost()
                                + ":"
                                + redis.getPort())
                .setUsername(redis.getUsername())
                .setPassword(redis.getPassword())
                .setDatabase(redis.getDatabase())
                .setConnectionMinimumIdleSize(1)
                .setConnectTimeout(1000)
                .setTimeout(1000)
                // Redisson would otherwise run a script again after a time-out.
                .setRetryAttempts(0);
        return Redisson.create(config);
    }

    @Bean
    Wakeups wakeups(
            RedissonClient redis,
            Loops loops,
            @Value("${spring.application.name}") String service) {
        return new Wakeups(redis, loops, service);
    }
}
