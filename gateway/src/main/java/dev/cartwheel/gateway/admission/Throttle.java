package dev.cartwheel.gateway.admission;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.traffic.Blocks;
import dev.cartwheel.traffic.rules.Gate;
import dev.cartwheel.web.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.http.HttpStatusCode;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Puts a request to Sentinel: as its customer's, as one of each API group, and as its route's. */
@Component
final class Throttle {
    private final Gate gate;
    private final ApiGroups groups;
    private final Proxies proxies;

    Throttle(Gate gate, ApiGroups groups, Proxies proxies) {
        this.gate = gate;
        this.groups = groups;
        this.proxies = proxies;
    }

    /**
     * @param route null for a request whose token is refused, which must use up no route's
     *     allowance
     */
    Mono<Void> pass(
            @Nullable Route route,
            @Nullable Caller caller,
            ServerWebExchange exchange,
            GatewayFilterChain chain) {
        var visit = new Visit(exchange.getRequest(), caller, proxies);
        List<Entry> entries = new ArrayList<>(2);
        try {
            // First, so that one customer's excess uses up nobody else's allowance.
            if (visit.customer() != null) {
                entries.add(enter(Limits.CUSTOMER, EntryType.OUT, visit));
            }
            for (ApiGroups.Group group : groups.all()) {
                if (gate.hasRules(group.name())
                        && group.paths().test(visit.request().getURI().getPath())) {
                    entries.add(enter(group.name(), EntryType.OUT, visit));
                }
            }
            // Only entries of type IN count as the process's load, so each request makes one.
            if (route != null) {
                entries.add(enter(route.getId(), EntryType.IN, visit));
            }
        } catch (BlockException block) {
            entries.forEach(Entry::exit);
            return Mono.error(Blocks.problem(block));
        } catch (RuntimeException unreadable) {
            entries.forEach(Entry::exit);
            throw unreadable;
        }
        return chain.filter(exchange)
                .doOnError(failure -> entries.forEach(entry -> Blocks.countIfFault(entry, failure)))
                .doFinally(_ -> leave(entries, exchange.getResponse().getStatusCode()));
    }

    private Entry enter(String resource, EntryType type, Visit visit) throws BlockException {
        return gate.enter(resource, type, visit, visit.keysFor(resource));
    }

    private static void leave(List<Entry> entries, @Nullable HttpStatusCode status) {
        for (Entry entry : entries) {
            if (status != null && status.is5xxServerError()) {
                entry.setError(new Problem(status.value(), "service-failed", "The service failed"));
            }
            entry.exit();
        }
    }
}
