package dev.cartwheel.gateway.admission;

import static com.alibaba.csp.sentinel.adapter.gateway.common.SentinelGatewayConstants.PARAM_MATCH_STRATEGY_PREFIX;
import static com.alibaba.csp.sentinel.adapter.gateway.common.SentinelGatewayConstants.PARAM_MATCH_STRATEGY_REGEX;
import static com.alibaba.csp.sentinel.adapter.gateway.common.SentinelGatewayConstants.PARAM_PARSE_STRATEGY_HEADER;

import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayFlowRule;
import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayParamFlowItem;
import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayRuleManager;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import dev.cartwheel.traffic.rules.Faults;
import dev.cartwheel.traffic.rules.RuleType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Limits on a route or an API group, for all its requests or by some part of each. */
@Component
final class GatewayRules extends RuleType<GatewayFlowRule> {
    static final String ID = "gw-flow";

    GatewayRules() {
        super(ID, GatewayFlowRule.class, "resource", "count");
    }

    @Override
    protected void check(GatewayFlowRule rule, Faults faults) {
        faults.name("resource", rule.getResource());
        faults.between("resourceMode", rule.getResourceMode(), 0, 1);
        faults.grade(rule.getGrade());
        faults.whole("count", rule.getCount());
        faults.whole("burst", rule.getBurst());
        faults.seconds("intervalSec", rule.getIntervalSec());
        faults.neverQueues(rule.getControlBehavior() != RuleConstant.CONTROL_BEHAVIOR_DEFAULT);
        if (rule.getParamItem() != null) {
            check(rule.getParamItem(), faults);
        }
    }

    private static void check(GatewayParamFlowItem part, Faults faults) {
        faults.require(
                part.getParseStrategy() >= 0 && part.getParseStrategy() <= 4,
                "paramItem.parseStrategy",
                "must be 0 (client address), 1 (host), 2 (header), 3 (query parameter) or 4 (cookie)");
        if (part.getParseStrategy() >= PARAM_PARSE_STRATEGY_HEADER) {
            faults.name("paramItem.fieldName", part.getFieldName());
        } else {
            part.setFieldName(null);
        }
        if (part.getPattern() == null || part.getPattern().isEmpty()) {
            part.setPattern(null);
            return;
        }
        // Sentinel defines a match by prefix, but would apply such a rule to every value.
        faults.require(
                part.getMatchStrategy() >= 0
                        && part.getMatchStrategy() <= 3
                        && part.getMatchStrategy() != PARAM_MATCH_STRATEGY_PREFIX,
                "paramItem.matchStrategy",
                "must be 0 (exact), 2 (regular expression) or 3 (contains)");
        if (part.getMatchStrategy() == PARAM_MATCH_STRATEGY_REGEX) {
            faults.pattern("paramItem.pattern", part.getPattern());
        }
    }

    @Override
    protected Set<String> subjects(GatewayFlowRule rule) {
        GatewayParamFlowItem part = rule.getParamItem();
        String by =
                part == null
                        ? ""
                        : part.getParseStrategy()
                                + " "
                                + part.getFieldName()
                                + " "
                                + part.getPattern();
        return Set.of(rule.getGrade() + " " + rule.getResource() + " " + by);
    }

    @Override
    protected void load(List<GatewayFlowRule> rules) {
        // The order decides which counter a rule gets, so it must be the same at each load.
        GatewayRuleManager.loadRules(new LinkedHashSet<>(rules));
    }
}
