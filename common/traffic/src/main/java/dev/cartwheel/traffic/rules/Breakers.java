package dev.cartwheel.traffic.rules;

import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRule;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRuleManager;
import java.util.List;
import java.util.Set;

/** Circuit breakers, by slow ratio, error ratio or error count. */
public final class Breakers extends RuleType<DegradeRule> {
    private static final int HOUR_MS = 3_600_000;

    public Breakers() {
        super("degrade", DegradeRule.class, "resource", "count", "timeWindow");
    }

    @Override
    protected void check(DegradeRule rule, Faults faults) {
        faults.resource(rule);
        faults.bindsEveryCaller(rule);
        faults.require(
                rule.getGrade() >= 0 && rule.getGrade() <= 2,
                "grade",
                "must be 0 (slow ratio), 1 (error ratio) or 2 (error count)");
        boolean isRatio = rule.getGrade() == RuleConstant.DEGRADE_GRADE_EXCEPTION_RATIO;
        faults.between("count", rule.getCount(), 0, isRatio ? 1 : Integer.MAX_VALUE);
        faults.between("slowRatioThreshold", rule.getSlowRatioThreshold(), 0, 1);
        faults.seconds("timeWindow", rule.getTimeWindow());
        faults.between("minRequestAmount", rule.getMinRequestAmount(), 1, Integer.MAX_VALUE);
        faults.between("statIntervalMs", rule.getStatIntervalMs(), 1, HOUR_MS);
    }

    @Override
    protected Set<String> subjects(DegradeRule rule) {
        return Set.of(rule.getGrade() + " " + rule.getResource());
    }

    @Override
    protected void load(List<DegradeRule> rules) {
        DegradeRuleManager.loadRules(rules);
    }
}
