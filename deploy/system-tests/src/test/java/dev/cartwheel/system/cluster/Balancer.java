package dev.cartwheel.system.cluster;

import dev.cartwheel.auth.Role;
import dev.cartwheel.launcher.api.Api;
import dev.cartwheel.launcher.api.Reply;
import dev.cartwheel.launcher.demo.Crowd;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Takes the gateways in turn, as a load balancer does, and notes every failure that it sees. */
final class Balancer {
    final Queue<String> serverErrors = new ConcurrentLinkedQueue<>();
    final Queue<String> lostConnections = new ConcurrentLinkedQueue<>();
    final AtomicInteger requests = new AtomicInteger();
    private final ClusterStack cluster;

    Balancer(ClusterStack cluster) {
        this.cluster = cluster;
    }

    Reply asOperator(Function<Api, Reply> request) {
        return send("operator", Role.OPERATOR, request);
    }

    /** Every request of one customer has the same idempotency key. */
    Reply as(String customer, Function<Api, Reply> request) {
        return send(customer, Role.CUSTOMER, api -> request.apply(api.withKey("order")));
    }

    private Reply send(String subject, Role role, Function<Api, Reply> request) {
        String token = cluster.stack.token(subject, role);
        return Crowd.persistently(() -> {
            int gateway = 1 + requests.getAndIncrement() % ClusterStack.GATEWAYS;
            try {
                Reply reply = request.apply(cluster.gateway(gateway).as(token));
                if (reply.status() >= 500) {
                    serverErrors.add(Instant.now() + " at gateway " + gateway + ": " + reply);
                }
                return reply;
            } catch (UncheckedIOException e) {
                lostConnections.add(Instant.now() + " " + e.getMessage());
                throw e;
            }
        });
    }
}
