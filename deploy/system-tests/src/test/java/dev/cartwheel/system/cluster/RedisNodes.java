package dev.cartwheel.system.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Passwords;
import dev.cartwheel.servers.Redis;
import dev.cartwheel.servers.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisMovedDataException;

/** A Redis Cluster of three masters, each with one replica. */
final class RedisNodes {
    private static final int MASTERS = 3;
    private static final int SLOTS = 16384;
    private static final String MEMBER =
            """
            cluster-enabled yes
            cluster-port %d
            cluster-node-timeout 3000
            masterauth %s
            repl-diskless-sync-delay 0
            """;

    final List<Redis> members = new ArrayList<>();
    private final List<Integer> busPorts = new ArrayList<>();
    private final String password = Passwords.generate();

    RedisNodes(Function<String, Site> sites) {
        for (int n = 0; n < 2 * MASTERS; n++) {
            busPorts.add(Loopback.freePort());
            String settings = MEMBER.formatted(busPorts.getLast(), password);
            members.add(
                    new Redis(sites.apply("redis-" + n), Loopback.freePort(), password, settings));
        }
    }

    /** Call once the members are launched. */
    void form() {
        members.forEach(Daemon::awaitReady);
        String[] meet = {
            "MEET", Loopback.HOST, "" + members.getFirst().port(), "" + busPorts.getFirst()
        };
        members.stream()
                .skip(1)
                .forEach(node ->
                        ask(node, redis -> redis.sendCommand(Protocol.Command.CLUSTER, meet)));
        for (int n = 0; n < MASTERS; n++) {
            int first = n * SLOTS / MASTERS;
            int last = (n + 1) * SLOTS / MASTERS - 1;
            ask(members.get(n), redis -> redis.clusterAddSlotsRange(first, last));
            String master = ask(members.get(n), Jedis::clusterMyId);
            Redis replica = members.get(MASTERS + n);
            ClusterStack.soon().until(() -> ask(replica, Jedis::clusterNodes).contains(master));
            ask(replica, redis -> redis.clusterReplicate(master));
        }
        awaitWhole();
    }

    /** Until every node knows of every replica, and each has its master's data. */
    void awaitWhole() {
        for (Redis node : members) {
            ClusterStack.soon()
                    .untilAsserted(() -> {
                        String nodes = ask(node, Jedis::clusterNodes);
                        assertThat(nodes).doesNotContain("fail");
                        assertThat(nodes.lines().filter(line -> line.contains("slave")))
                                .hasSize(MASTERS);
                        assertThat(ask(node, Jedis::clusterInfo)).contains("cluster_state:ok");
                        assertThat(replication(node))
                                .containsAnyOf("role:master", "master_link_status:up");
                    });
        }
    }

    Map<String, String> environment() {
        return Map.of(
                "SPRING_DATA_REDIS_CLUSTER_NODES",
                members.stream().map(Daemon::address).collect(joining(",")),
                "SPRING_DATA_REDIS_PASSWORD",
                password);
    }

    /** Those that are running. */
    List<Redis> masters() {
        return running().stream()
                .filter(node -> replication(node).contains("role:master"))
                .toList();
    }

    /** Null if the field is missing, or if no running node has the key's slot. */
    String field(String key, String field) {
        for (Redis master : masters()) {
            try {
                return ask(master, redis -> redis.hget(key, field));
            } catch (JedisMovedDataException _) {
                // Another master has it.
            }
        }
        return null;
    }

    /** For each channel of wake-ups, how many listen to it on all running nodes. */
    Map<String, Long> listeners() {
        Map<String, Long> counts = new TreeMap<>();
        for (Redis node : running()) {
            ask(
                            node,
                            redis ->
                                    redis.pubsubNumSub(
                                            redis.pubsubChannels("cartwheel:wakeups:*")
                                                    .toArray(String[]::new)))
                    .forEach((channel, count) -> counts.merge(channel, count, Long::sum));
        }
        return counts;
    }

    <T> T ask(Redis node, Function<Jedis, T> question) {
        try (var redis = new Jedis(Loopback.HOST, node.port(), 30_000)) {
            redis.auth(password);
            return question.apply(redis);
        }
    }

    private String replication(Redis node) {
        return ask(node, redis -> redis.info("replication"));
    }

    private List<Redis> running() {
        return members.stream().filter(Daemon::isRunning).toList();
    }
}
