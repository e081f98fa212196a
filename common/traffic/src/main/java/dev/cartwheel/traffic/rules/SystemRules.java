package dev.cartwheel.traffic.rules;

import com.alibaba.csp.sentinel.slots.system.SystemRule;
import com.alibaba.csp.sentinel.slots.system.SystemRuleManager;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Limits on the whole process. Of several for one measure, the lowest holds. */
public final class SystemRules extends RuleType<SystemRule> {
    private static final int UNSET = -1;
    private static final String CPU = "highestCpuUsage";

    public SystemRules() {
        super("system", SystemRule.class);
    }

    @Override
    protected void check(SystemRule rule, Faults faults) {
        Map<String, Double> thresholds = thresholds(rule);
        faults.require(
                !thresholds.isEmpty(),
                "",
                "must set qps, maxThread, avgRt, highestSystemLoad or highestCpuUsage");
        thresholds.forEach((field, value) ->
                faults.between(field, value, 0, field.equals(CPU) ? 1 : Integer.MAX_VALUE));
        rule.setLimitApp(null).setResource(null);
    }

    @Override
    protected Set<String> subjects(SystemRule rule) {
        return thresholds(rule).keySet();
    }

    @Override
    protected void load(List<SystemRule> rules) {
        SystemRuleManager.loadRules(rules);
    }

    private static Map<String, Double> thresholds(SystemRule rule) {
        Map<String, Double> all = new TreeMap<>();
        all.put("qps", rule.getQps());
        all.put("maxThread", (double) rule.getMaxThread());
        all.put("avgRt", (double) rule.getAvgRt());
        all.put("highestSystemLoad", rule.getHighestSystemLoad());
        all.put(CPU, rule.getHighestCpuUsage());
        all.values().removeIf(value -> value == UNSET);
        return all;
    }
}
