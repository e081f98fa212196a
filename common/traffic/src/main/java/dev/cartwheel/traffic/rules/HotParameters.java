package dev.cartwheel.traffic.rules;

import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowItem;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.param.ParamFlowRuleManager;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Limits for each value of an operation's parameter, such as each SKU. */
public final class HotParameters extends RuleType<ParamFlowRule> {
    private final Host host;

    public HotParameters(Host host) {
        super("param-flow", ParamFlowRule.class, "resource", "count", "paramIdx");
        this.host = host;
    }

    @Override
    protected void check(ParamFlowRule rule, Faults faults) {
        faults.require(
                !host.isGateway(),
                "",
                "does not apply to the gateway: use a gw-flow rule with a paramItem");
        faults.resource(rule);
        faults.bindsEveryCaller(rule);
        faults.grade(rule.getGrade());
        checkCount(rule, "count", rule.getCount(), faults);
        faults.whole("burstCount", rule.getBurstCount());
        faults.seconds("durationInSec", rule.getDurationInSec());
        faults.require(
                rule.getParamIdx() == 0,
                "paramIdx",
                "must be 0: an operation has one hot parameter");
        faults.require(
                rule.getControlBehavior() == RuleConstant.CONTROL_BEHAVIOR_DEFAULT
                        || rule.getControlBehavior() == RuleConstant.CONTROL_BEHAVIOR_RATE_LIMITER,
                "controlBehavior",
                "must be 0 (refuse) or 2 (queue)");
        faults.queueingTime(rule.getMaxQueueingTimeMs(), 0);
        faults.require(
                !rule.isClusterMode(), "clusterMode", "must be false: only flow rules are shared");
        rule.setClusterConfig(null);

        List<ParamFlowItem> items =
                Objects.requireNonNullElse(rule.getParamFlowItemList(), List.of());
        rule.setParamFlowItemList(items);
        for (int i = 0; i < items.size(); i++) {
            checkException(rule, items.get(i), "paramFlowItemList[" + i + "]", faults);
        }
    }

    private static void checkCount(ParamFlowRule rule, String field, double count, Faults faults) {
        faults.whole(field, count);
        faults.require(
                rule.getControlBehavior() != RuleConstant.CONTROL_BEHAVIOR_RATE_LIMITER
                        || count / rule.getDurationInSec() <= Faults.MOST_SPACED_A_SECOND,
                field,
                "must be at most "
                        + Faults.MOST_SPACED_A_SECOND
                        + " a second in a rule that queues");
    }

    private static void checkException(
            ParamFlowRule rule, @Nullable ParamFlowItem item, String field, Faults faults) {
        if (item == null || item.getCount() == null) {
            faults.add(field + ".count", "is required");
            return;
        }
        checkCount(rule, field + ".count", item.getCount(), faults);
        faults.name(field + ".object", item.getObject());
        // Hot parameters are text. As an int, the SKU 1001 would never match.
        item.setClassType(String.class.getName());
    }

    @Override
    protected Set<String> subjects(ParamFlowRule rule) {
        return Set.of(rule.getGrade() + " " + rule.getResource());
    }

    @Override
    protected void load(List<ParamFlowRule> rules) {
        ParamFlowRuleManager.loadRules(rules);
    }
}
