package dev.cartwheel.gateway.admission;

import static com.alibaba.csp.sentinel.adapter.gateway.common.SentinelGatewayConstants.PARAM_PARSE_STRATEGY_HEADER;
import static com.alibaba.csp.sentinel.adapter.gateway.common.SentinelGatewayConstants.RESOURCE_MODE_CUSTOM_API_NAME;

import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayFlowRule;
import com.alibaba.csp.sentinel.adapter.gateway.common.rule.GatewayParamFlowItem;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.cloud.gateway.route.RouteDefinition;

/**
 * The baseline of gateway rules: requests a second that one instance lets through.
 *
 * @param perCustomer over all routes together
 * @param perRoute for each route that {@code routes} does not name by its id
 */
public record Limits(
        @DefaultValue("50") int perCustomer,
        @DefaultValue("50000") int perRoute,
        @DefaultValue Map<String, Integer> routes) {

    public static final String PREFIX = "cartwheel.limits";

    /** The Sentinel resource, and the name of its one parameter, that counts by customer. */
    public static final String CUSTOMER = "customer";

    public Limits {
        // Sentinel would drop such a rule, leaving no limit at all.
        if (perCustomer < 0 || perRoute < 0 || routes.values().stream().anyMatch(n -> n < 0)) {
            throw new IllegalArgumentException("a limit cannot be negative");
        }
    }

    public Set<GatewayFlowRule> rulesFor(List<RouteDefinition> definitions) {
        Set<GatewayFlowRule> rules = new LinkedHashSet<>();
        for (RouteDefinition route : definitions) {
            rules.add(
                    new GatewayFlowRule(route.getId())
                            .setCount(routes.getOrDefault(route.getId(), perRoute)));
        }
        var customer =
                new GatewayParamFlowItem()
                        .setParseStrategy(PARAM_PARSE_STRATEGY_HEADER)
                        .setFieldName(CUSTOMER);
        rules.add(
                new GatewayFlowRule(CUSTOMER)
                        .setResourceMode(RESOURCE_MODE_CUSTOM_API_NAME)
                        .setParamItem(customer)
                        .setCount(perCustomer));
        return rules;
    }
}
