package dev.cartwheel.gateway.admission;

import static com.alibaba.csp.sentinel.adapter.gateway.common.SentinelGatewayConstants.URL_MATCH_STRATEGY_PREFIX;
import static com.alibaba.csp.sentinel.adapter.gateway.common.SentinelGatewayConstants.URL_MATCH_STRATEGY_REGEX;
import static java.util.Objects.requireNonNull;

import dev.cartwheel.traffic.rules.Faults;
import dev.cartwheel.traffic.rules.RuleType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.gateway.config.GatewayProperties;
import org.springframework.stereotype.Component;
import org.springframework.util.AntPathMatcher;

/**
 * Named sets of paths, for a rule across routes or on part of one. They match the decoded path, as
 * routes do; with Sentinel's matchers, percent-encoding a letter would take a request out of its
 * group.
 */
@Component
final class ApiGroups extends RuleType<ApiGroups.Definition> {
    private static final AntPathMatcher WILDCARDS = new AntPathMatcher();

    record Definition(String apiName, List<@Nullable Paths> predicateItems) {}

    record Paths(@Nullable String pattern, @Nullable Integer matchStrategy) {
        int strategy() {
            return matchStrategy == null ? 0 : matchStrategy;
        }

        Predicate<String> toPredicate() {
            String text = requireNonNull(pattern);
            return switch (strategy()) {
                case URL_MATCH_STRATEGY_PREFIX -> path -> WILDCARDS.match(text, path);
                case URL_MATCH_STRATEGY_REGEX -> Pattern.compile(text).asMatchPredicate();
                default -> text::equals;
            };
        }
    }

    record Group(String name, Predicate<String> paths) {}

    private final Set<String> builtIn = new HashSet<>(Set.of(Limits.CUSTOMER));
    private volatile List<Group> groups = List.of();

    ApiGroups(GatewayProperties gateway) {
        super("gw-api-group", Definition.class, "apiName", "predicateItems");
        gateway.getRoutes().forEach(route -> builtIn.add(route.getId()));
    }

    List<Group> all() {
        return groups;
    }

    /** Every name that a request can pass through. */
    Set<String> resources() {
        return Stream.concat(builtIn.stream(), groups.stream().map(Group::name))
                .collect(Collectors.toSet());
    }

    @Override
    protected void check(Definition group, Faults faults) {
        faults.name("apiName", group.apiName());
        faults.require(
                !builtIn.contains(group.apiName()),
                "apiName",
                "must be neither a route's id nor " + Limits.CUSTOMER);
        faults.require(!group.predicateItems().isEmpty(), "predicateItems", "must not be empty");
        for (int i = 0; i < group.predicateItems().size(); i++) {
            check(group.predicateItems().get(i), "predicateItems[" + i + "].", faults);
        }
    }

    private static void check(@Nullable Paths paths, String item, Faults faults) {
        String field = item + "pattern";
        if (paths == null || paths.pattern() == null) {
            faults.add(field, "is required");
            return;
        }
        faults.between(item + "matchStrategy", paths.strategy(), 0, 2);
        if (paths.strategy() == URL_MATCH_STRATEGY_REGEX) {
            faults.pattern(field, paths.pattern());
        } else {
            faults.require(
                    paths.pattern().startsWith("/")
                            && !paths.pattern().contains("{")
                            && paths.pattern().contains("*")
                                    == (paths.strategy() == URL_MATCH_STRATEGY_PREFIX),
                    field,
                    "must be a path from /, with wildcards such as /api/v1/sales/** exactly if matchStrategy is 1");
        }
    }

    @Override
    protected String unique(Definition group) {
        return "apiName " + group.apiName();
    }

    @Override
    protected Set<String> subjects(Definition group) {
        return Set.of(group.apiName());
    }

    @Override
    protected void load(List<Definition> definitions) {
        groups = definitions.stream().map(ApiGroups::compile).toList();
    }

    private static Group compile(Definition group) {
        return new Group(
                group.apiName(),
                group.predicateItems().stream()
                        .map(paths -> requireNonNull(paths).toPredicate())
                        .reduce(Predicate::or)
                        .orElseThrow());
    }
}
