package dev.cartwheel.traffic.rules;

import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.authority.AuthorityRule;
import com.alibaba.csp.sentinel.slots.block.authority.AuthorityRuleManager;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Block lists and allow lists: Sentinel's authority rules. */
public final class CallerLists extends RuleType<AuthorityRule> {
    static final String ID = "authority";

    private final Host host;

    /** Sentinel's default strategy is an allow list, which would lock out everybody else. */
    public CallerLists(Host host) {
        super(ID, AuthorityRule.class, "resource", "limitApp", "strategy");
        this.host = host;
    }

    @Override
    protected void check(AuthorityRule rule, Faults faults) {
        List<String> callers = split(rule.getLimitApp());
        faults.require(!callers.isEmpty(), "limitApp", "must list callers, separated by commas");
        callers.forEach(caller -> faults.caller(caller, host));
        rule.setLimitApp(String.join(",", callers));
        faults.resource(rule);
        faults.require(
                rule.getStrategy() == RuleConstant.AUTHORITY_WHITE
                        || rule.getStrategy() == RuleConstant.AUTHORITY_BLACK,
                "strategy",
                "must be 0 (allow only these) or 1 (block these)");
    }

    /** Sentinel would ignore a resource's second list. */
    @Override
    protected String unique(AuthorityRule rule) {
        return "resource " + rule.getResource();
    }

    @Override
    protected Set<String> subjects(AuthorityRule rule) {
        return Set.of(rule.getResource());
    }

    @Override
    protected void load(List<AuthorityRule> rules) {
        AuthorityRuleManager.loadRules(rules);
    }

    static List<String> split(String callers) {
        return Arrays.stream(callers.split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
