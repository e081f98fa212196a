package dev.cartwheel.traffic.rules;

import com.alibaba.csp.sentinel.slots.block.ClusterRuleConstant;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.flow.ClusterFlowConfig;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleUtil;
import dev.cartwheel.traffic.cluster.Allowances;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Limits on a resource's rate or concurrency, for this instance or for all together. */
public final class FlowRules extends RuleType<FlowRule> {
    /** A warm-up starts at this part of the count, and never ends if that lets nothing pass. */
    private static final int COLD_FACTOR = 3;

    private final Host host;
    private List<FlowRule> limits = List.of();
    private List<String> shed = List.of();

    public FlowRules(Host host) {
        super("flow", FlowRule.class, "resource", "count");
        this.host = host;
    }

    @Override
    protected void check(FlowRule rule, Faults faults) {
        faults.resource(rule);
        faults.caller(rule.getLimitApp(), host);
        faults.require(!rule.getLimitApp().contains(","), "limitApp", "must name one caller");
        faults.grade(rule.getGrade());
        faults.require(
                rule.getStrategy() == RuleConstant.STRATEGY_DIRECT
                        || rule.getStrategy() == RuleConstant.STRATEGY_RELATE,
                "strategy",
                "must be 0 (count this resource) or 1 (count refResource)");
        if (rule.getStrategy() == RuleConstant.STRATEGY_RELATE) {
            faults.name("refResource", rule.getRefResource());
        }
        faults.between("controlBehavior", rule.getControlBehavior(), 0, 3);
        faults.seconds("warmUpPeriodSec", rule.getWarmUpPeriodSec());
        boolean queues = rule.getControlBehavior() >= RuleConstant.CONTROL_BEHAVIOR_RATE_LIMITER;
        if (host.isGateway()) {
            faults.neverQueues(queues);
        } else if (queues) {
            faults.queueingTime(rule.getMaxQueueingTimeMs(), 1);
        }
        checkCount(rule, faults);
        if (rule.isClusterMode()) {
            checkShared(rule, faults);
        } else {
            rule.setClusterConfig(null);
        }
    }

    private static void checkCount(FlowRule rule, Faults faults) {
        double count = rule.getCount();
        switch (rule.getControlBehavior()) {
            case RuleConstant.CONTROL_BEHAVIOR_WARM_UP ->
                    faults.between("count", count, COLD_FACTOR, Integer.MAX_VALUE);
            case RuleConstant.CONTROL_BEHAVIOR_WARM_UP_RATE_LIMITER ->
                    faults.between("count", count, COLD_FACTOR, Faults.MOST_SPACED_A_SECOND);
            // Below 1, Sentinel refuses everything or, when it queues, divides by zero.
            default ->
                    faults.require(
                            count == 0 || (count >= 1 && count <= Integer.MAX_VALUE),
                            "count",
                            "must be 0, or from 1 to " + Integer.MAX_VALUE);
        }
    }

    private static void checkShared(FlowRule rule, Faults faults) {
        ClusterFlowConfig cluster = rule.getClusterConfig();
        if (cluster == null || !FlowRuleUtil.validClusterRuleId(cluster.getFlowId())) {
            faults.add("clusterConfig.flowId", "is required, and must be above zero");
            return;
        }
        faults.bindsEveryCaller(rule);
        faults.require(
                rule.getGrade() == RuleConstant.FLOW_GRADE_QPS
                        && rule.getStrategy() == RuleConstant.STRATEGY_DIRECT
                        && rule.getControlBehavior() == RuleConstant.CONTROL_BEHAVIOR_DEFAULT,
                "clusterMode",
                "needs grade 1, strategy 0 and controlBehavior 0");
        faults.between("clusterConfig.thresholdType", cluster.getThresholdType(), 0, 1);
        faults.require(
                cluster.isFallbackToLocalWhenFail(),
                "clusterConfig.fallbackToLocalWhenFail",
                "must be true: an instance keeps to its share when the token server is gone");
        faults.require(
                cluster.getWindowIntervalMs() == 1000
                        && FlowRuleUtil.isWindowConfigValid(cluster.getSampleCount(), 1000)
                        && cluster.getStrategy()
                                == ClusterRuleConstant.FLOW_CLUSTER_STRATEGY_NORMAL,
                "clusterConfig",
                "must keep Sentinel's default window and strategy");
    }

    @Override
    protected @Nullable String unique(FlowRule rule) {
        return rule.getClusterConfig() == null
                ? null
                : "flowId " + rule.getClusterConfig().getFlowId();
    }

    @Override
    protected Set<String> subjects(FlowRule rule) {
        return Set.of(
                rule.getGrade()
                        + " "
                        + rule.getStrategy()
                        + " "
                        + rule.getLimitApp()
                        + " "
                        + rule.getResource());
    }

    @Override
    protected void load(List<FlowRule> rules) {
        limits = rules;
        Allowances.ofThisProcess().follow(rules.stream().filter(FlowRule::isClusterMode).toList());
        reload();
    }

    /** To Sentinel a switch is a limit of zero, so what is shed shows in its metrics. */
    void shed(List<String> resources) {
        shed = resources;
        reload();
    }

    private void reload() {
        FlowRuleManager.loadRules(
                Stream.concat(
                                limits.stream(),
                                shed.stream().map(name -> new FlowRule(name).setCount(0)))
                        .toList());
    }
}
