package dev.cartwheel.traffic.rules;

import static tools.jackson.databind.DeserializationFeature.ACCEPT_FLOAT_AS_INT;
import static tools.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * One kind of rule. Sentinel skips a rule that it dislikes and reads a missing number as zero, so
 * everything is checked here first: a list is either in force whole or refused with its reasons.
 */
public abstract class RuleType<R> {
    static final ObjectMapper JSON =
            JsonMapper.builder()
                    .changeDefaultPropertyInclusion(_ ->
                            JsonInclude.Value.construct(
                                    JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
                    .disable(ACCEPT_FLOAT_AS_INT)
                    .enable(FAIL_ON_UNKNOWN_PROPERTIES)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build();

    /** What the dashboard adds to the rules that it lists. */
    private static final List<String> BOOKKEEPING =
            List.of("id", "app", "ip", "port", "gmtCreate", "gmtModified");

    private final String id;
    private final Class<R> shape;
    private final List<String> required;

    protected RuleType(String id, Class<R> shape, String... required) {
        this.id = id;
        this.shape = shape;
        this.required = List.of(required);
    }

    public final String id() {
        return id;
    }

    /** Also fills in what Sentinel would, so that equal rules have equal JSON. */
    protected abstract void check(R rule, Faults faults);

    /** A rule takes the place of each baseline rule with which it shares a subject. */
    protected abstract Set<String> subjects(R rule);

    /** Replaces all of this kind in Sentinel. */
    protected abstract void load(List<R> rules);

    /** What no two rules of a list may have in common, in words. */
    protected @Nullable String unique(R rule) {
        return null;
    }

    /**
     * @throws Problem naming every fault
     */
    final List<JsonNode> parse(String text) {
        JsonNode list;
        try {
            list = JSON.readTree(text);
        } catch (JacksonException e) {
            throw Problem.ofField(
                    400, "malformed-json", "body", "is not valid JSON: " + e.getOriginalMessage());
        }
        if (!list.isArray()) {
            throw Problem.invalid("body", "must be an array of rules");
        }
        var violations = new Violations();
        List<JsonNode> rules = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < list.size(); i++) {
            var faults = new Faults(violations, "[" + i + "]");
            R rule = read(list.get(i), faults);
            if (rule != null) {
                check(rule, faults);
                String unique = unique(rule);
                faults.require(unique == null || taken.add(unique), "", "repeats " + unique);
                rules.add(JSON.valueToTree(rule));
            }
        }
        violations.refuseIfAny();
        return List.copyOf(rules);
    }

    final boolean overlap(JsonNode one, JsonNode other) {
        return !Collections.disjoint(subjects(toRule(one)), subjects(toRule(other)));
    }

    /** Sentinel keeps state in the objects that it is given, so it gets new ones each time. */
    final void install(List<JsonNode> rules) {
        load(rules.stream().map(this::toRule).toList());
    }

    private R toRule(JsonNode checked) {
        return JSON.convertValue(checked, shape);
    }

    private @Nullable R read(JsonNode given, Faults faults) {
        if (given instanceof ObjectNode fields) {
            fields.remove(BOOKKEEPING);
            List<String> missing =
                    required.stream().filter(name -> !fields.hasNonNull(name)).toList();
            missing.forEach(name -> faults.add(name, "is required"));
            if (!missing.isEmpty()) {
                return null;
            }
        }
        try {
            R rule = JSON.treeToValue(given, shape);
            faults.require(rule != null, "", "must not be null");
            return rule;
        } catch (UnrecognizedPropertyException e) {
            faults.add(Violations.pathOf(e), "is not a field of a " + id + " rule");
        } catch (JacksonException e) {
            faults.add(Violations.pathOf(e), "has the wrong type, or is out of range");
        }
        return null;
    }
}
