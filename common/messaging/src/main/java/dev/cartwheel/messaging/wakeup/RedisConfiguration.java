package dev.cartwheel.messaging.wakeup;

import dev.cartwheel.store.Loops;
import io.netty.resolver.DefaultAddressResolverGroup;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import org.redisson.config.ReadMode;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.data.redis.autoconfigure.DataRedisProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.util.CollectionUtils;

/** A Redis client that connects on first use, so that a service starts with Redis down. */
@AutoConfiguration
@EnableConfigurationProperties(DataRedisProperties.class)
public class RedisConfiguration {
    /** Taking a lock waits for the replicas, and a lost one must not use up a caller's patience. */
    private static final int REPLICA_PATIENCE_MS = 20;

    @Bean(destroyMethod = "shutdown")
    RedissonClient redisson(DataRedisProperties redis) {
        var config =
                new Config()
                        .setLazyInitialization(true)
                        .setUsername(redis.getUsername())
                        .setPassword(redis.getPassword())
                        .setCodec(StringCodec.INSTANCE)
                        // Netty's own resolver would open UDP sockets on every interface.
                        .setAddressResolverGroupFactory(
                                (_, _, _) -> DefaultAddressResolverGroup.INSTANCE)
                        .setThreads(2)
                        .setNettyThreads(2);
        servers(config, redis)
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

    private static BaseConfig<?> servers(Config config, DataRedisProperties redis) {
        if (redis.getSentinel() != null) {
            throw new IllegalArgumentException(
                    "Redis Sentinel is not supported: set spring.data.redis.host or spring.data.redis.cluster.nodes");
        }
        String scheme = redis.getSsl().isEnabled() ? "rediss://" : "redis://";
        DataRedisProperties.Cluster cluster = redis.getCluster();
        if (cluster == null || CollectionUtils.isEmpty(cluster.getNodes())) {
            return config.useSingleServer()
                    .setAddress(scheme + redis.getHost() + ":" + redis.getPort())
                    .setDatabase(redis.getDatabase())
                    .setConnectionMinimumIdleSize(1);
        }
        // No lock here guards anything that MySQL does not, so one on the master alone will do.
        config.setCheckLockSyncedSlaves(false).setSlavesSyncTimeout(REPLICA_PATIENCE_MS);
        return config.useClusterServers()
                .addNodeAddress(
                        cluster.getNodes().stream().map(scheme::concat).toArray(String[]::new))
                .setScanInterval(1000)
                // A service that starts while a master is away still uses the others.
                .setCheckSlotsCoverage(false)
                // A replica's copy of a sale's holds could be older than MySQL's snapshot.
                .setReadMode(ReadMode.MASTER)
                .setMasterConnectionMinimumIdleSize(1);
    }
}
