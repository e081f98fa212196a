package dev.cartwheel.gateway.admission;

import static com.alibaba.csp.sentinel.ResourceTypeConstants.COMMON_API_GATEWAY;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.adapter.gateway.common.param.GatewayParamParser;
import com.alibaba.csp.sentinel.adapter.gateway.sc.ServerWebExchangeItemParser;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import dev.cartwheel.traffic.Blocks;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Puts a request to Sentinel's gateway rules. */
final class Throttle {

    private static final GatewayParamParser<ServerWebExchange> ROUTE_PARAMETERS =
            new GatewayParamParser<>(new ServerWebExchangeItemParser());

    private Throttle() {}

    /**
     * @param customer from the token, or null for a caller that has no limit of its own
     */
    static Mono<Void> pass(
            Route route,
            @Nullable String customer,
            ServerWebExchange exchange,
            GatewayFilterChain chain) {
        try {
            // First, so that one customer's excess uses up none of the route's allowance.
            if (customer != null) {
                enter(Limits.CUSTOMER, EntryType.OUT, customer).exit(1, customer);
            }
            Object[] parameters =
                    ROUTE_PARAMETERS.parseParameterFor(route.getId(), exchange, _ -> true);
            Entry entry = enter(route.getId(), EntryType.IN, parameters);
            return chain.filter(exchange).doFinally(_ -> entry.exit(1, parameters));
        } catch (BlockException block) {
            return Mono.error(Blocks.problem(block));
        }
    }

    /** Only entries of type IN count as the process's load, so each request makes one of those. */
    private static Entry enter(String resource, EntryType type, Object... parameters)
            throws BlockException {
        return SphU.asyncEntry(resource, COMMON_API_GATEWAY, type, 1, parameters);
    }
}
