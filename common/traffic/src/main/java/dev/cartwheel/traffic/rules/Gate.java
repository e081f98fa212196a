package dev.cartwheel.traffic.rules;

import com.alibaba.csp.sentinel.Entry;
import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.context.ContextUtil;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import dev.cartwheel.web.Network;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Puts a request to Sentinel. Sentinel keeps statistics for every origin that it ever sees, so it
 * is told of a caller only if a rule names that caller; all others are one origin.
 */
public final class Gate {
    private static final String CONTEXT = "by-caller";
    private static final String UNLISTED = "(unlisted)";
    private static final int MAX_KEY_LENGTH = 128;

    private record Callers(Set<String> names, Map<String, Network> networks) {
        static Callers in(String list) {
            var callers = new Callers(new HashSet<>(), new LinkedHashMap<>());
            for (String caller : CallerLists.split(list)) {
                Network.parse(caller)
                        .ifPresentOrElse(
                                network -> callers.networks.put(caller, network),
                                () -> callers.names.add(caller));
            }
            return callers;
        }

        @Nullable String find(Visitor visitor) {
            String name = visitor.name();
            if (name != null && names.contains(name)) {
                return name;
            }
            String subject = visitor.subject();
            if (subject != null && names.contains(subject)) {
                return subject;
            }
            InetAddress address = networks.isEmpty() ? null : visitor.address();
            if (address != null) {
                for (var network : networks.entrySet()) {
                    if (network.getValue().contains(address)) {
                        return network.getKey();
                    }
                }
            }
            return null;
        }
    }

    /** Every resource that has a rule. */
    private volatile Map<String, List<Callers>> named = Map.of();

    /** A client's text as a parameter. Sentinel keeps up to 200,000 a rule, whatever their size. */
    public static String keyOf(String value) {
        return value.length() <= MAX_KEY_LENGTH ? value : RuleBook.digest(value);
    }

    /** The entry may be closed on any thread. */
    public Entry enter(
            String resource, EntryType type, Visitor visitor, @Nullable Object... parameters)
            throws BlockException {
        List<Callers> lists = named.get(resource);
        if (lists == null || lists.isEmpty()) {
            return SphU.asyncEntry(resource, type, 1, parameters);
        }
        // An earlier entry may have left its context on this thread, and that one would be reused.
        ContextUtil.exit();
        ContextUtil.enter(CONTEXT, originOf(visitor, lists));
        try {
            return SphU.asyncEntry(resource, type, 1, parameters);
        } finally {
            ContextUtil.exit();
        }
    }

    public boolean hasRules(String resource) {
        return named.containsKey(resource);
    }

    void follow(Map<String, List<JsonNode>> rulesByType) {
        Map<String, List<Callers>> found = new HashMap<>();
        rulesByType.forEach((type, rules) -> {
            for (JsonNode rule : rules) {
                List<Callers> lists =
                        found.computeIfAbsent(
                                rule.path("resource").asString(), _ -> new ArrayList<>());
                String callers = rule.path("limitApp").asString(RuleConstant.LIMIT_APP_DEFAULT);
                // First, so that having a limit of one's own is no way round a block list.
                if (type.equals(CallerLists.ID)) {
                    lists.addFirst(Callers.in(callers));
                } else if (!callers.equals(RuleConstant.LIMIT_APP_DEFAULT)) {
                    lists.add(Callers.in(callers));
                }
                if (rule.has("refResource")) {
                    found.putIfAbsent(rule.path("refResource").asString(), new ArrayList<>());
                }
            }
        });
        named = found;
    }

    private static String originOf(Visitor visitor, List<Callers> lists) {
        for (Callers callers : lists) {
            String origin = callers.find(visitor);
            if (origin != null) {
                return origin;
            }
        }
        return UNLISTED;
    }
}
