package dev.cartwheel.traffic.cluster;

import com.alibaba.csp.sentinel.cluster.ClusterStateManager;
import com.alibaba.csp.sentinel.cluster.TokenResult;
import com.alibaba.csp.sentinel.cluster.TokenResultStatus;
import com.alibaba.csp.sentinel.cluster.TokenServerDescriptor;
import com.alibaba.csp.sentinel.cluster.client.ClusterTokenClient;
import com.alibaba.csp.sentinel.cluster.client.TokenClientProvider;
import com.alibaba.csp.sentinel.slots.block.ClusterRuleConstant;
import com.alibaba.csp.sentinel.slots.block.flow.ClusterFlowConfig;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What Sentinel asks for a flow rule in cluster mode. Sentinel's own client makes each request wait
 * for the network, and gives every instance the whole limit when that fails; this one answers from
 * memory.
 */
public final class Allowances implements ClusterTokenClient {
    private volatile Map<Long, Allowance> byFlow = Map.of();
    private volatile IntSupplier instances = () -> 1;

    /** Sentinel makes it, from META-INF/services. */
    public static Allowances ofThisProcess() {
        return (Allowances) TokenClientProvider.getClient();
    }

    public void follow(List<FlowRule> shared) {
        Map<Long, Allowance> next = new HashMap<>();
        for (FlowRule rule : shared) {
            ClusterFlowConfig cluster = rule.getClusterConfig();
            boolean perInstance =
                    cluster.getThresholdType() == ClusterRuleConstant.FLOW_THRESHOLD_AVG_LOCAL;
            Allowance kept = byFlow.get(cluster.getFlowId());
            next.put(
                    cluster.getFlowId(),
                    kept != null && kept.isFor(rule.getCount(), perInstance)
                            ? kept
                            : new Allowance(
                                    rule.getCount(),
                                    perInstance,
                                    () -> instances.getAsInt(),
                                    System.nanoTime()));
        }
        byFlow = next;
        if (!shared.isEmpty()) {
            ClusterStateManager.setToClient();
        }
    }

    /** The requests a second that this instance may pass now, by flow id. */
    public Map<Long, Double> shares() {
        return each(allowance -> allowance.rate(System.nanoTime()));
    }

    void countInstancesWith(IntSupplier counter) {
        instances = counter;
    }

    Map<Long, TokenServer.Want> wants() {
        return each(allowance -> allowance.want(System.nanoTime()));
    }

    void accept(TokenServer.Grants grants) {
        byFlow.forEach((flowId, allowance) -> {
            Double rate = grants.rates().get(flowId);
            if (rate != null) {
                allowance.grant(rate, System.nanoTime());
            }
        });
    }

    private <T> Map<Long, T> each(Function<Allowance, T> read) {
        Map<Long, T> values = new TreeMap<>();
        byFlow.forEach((flowId, allowance) -> values.put(flowId, read.apply(allowance)));
        return values;
    }

    @Override
    public TokenResult requestToken(Long flowId, int count, boolean prioritized) {
        Allowance allowance = byFlow.get(flowId);
        if (allowance == null) {
            return noRule();
        }
        return new TokenResult(
                allowance.take(System.nanoTime())
                        ? TokenResultStatus.OK
                        : TokenResultStatus.BLOCKED);
    }

    // The checks of rules refuse those that would lead to the next three.

    @Override
    public TokenResult requestParamToken(Long flowId, int count, Collection<Object> parameters) {
        return noRule();
    }

    @Override
    public TokenResult requestConcurrentToken(String client, Long flowId, int count) {
        return noRule();
    }

    @Override
    public void releaseConcurrentToken(Long tokenId) {}

    // TokenClient does the talking, so here is no connection to start, stop or describe.

    @Override
    public @Nullable TokenServerDescriptor currentServer() {
        return null;
    }

    @Override
    public void start() {}

    @Override
    public void stop() {}

    @Override
    public int getState() {
        return 0;
    }

    private static TokenResult noRule() {
        return new TokenResult(TokenResultStatus.NO_RULE_EXISTS);
    }
}
