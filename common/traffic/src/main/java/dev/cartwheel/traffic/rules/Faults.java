package dev.cartwheel.traffic.rules;

import com.alibaba.csp.sentinel.slots.block.AbstractRule;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import dev.cartwheel.web.Network;
import dev.cartwheel.web.Violations;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** What is wrong with one rule of a list, and the checks that several kinds share. */
public final class Faults {
    /** Some of Sentinel's queues space requests by whole milliseconds; a gap of 0 is no limit. */
    static final int MOST_SPACED_A_SECOND = 1000;

    private static final int DAY_SECONDS = 86_400;

    /** A queued request holds a connection, and the gateway gives up on a silent service. */
    private static final int MAX_QUEUEING_MS = 10_000;

    private final Violations violations;
    private final String rule;

    Faults(Violations violations, String rule) {
        this.violations = violations;
        this.rule = rule;
    }

    public void add(String field, String message) {
        violations.add(field.isEmpty() ? rule : rule + "." + field, message);
    }

    public void require(boolean holds, String field, String message) {
        if (!holds) {
            add(field, message);
        }
    }

    public void between(String field, double value, long min, long max) {
        require(value >= min && value <= max, field, "must be from " + min + " to " + max);
    }

    /** For the counts that Sentinel would round down: half a request a second would be none. */
    public void whole(String field, double value) {
        between(field, value, 0, Integer.MAX_VALUE);
        require(value == Math.rint(value), field, "must be a whole number");
    }

    public void seconds(String field, long value) {
        between(field, (double) value, 1, DAY_SECONDS);
    }

    public void name(String field, @Nullable String value) {
        require(
                value != null && !value.isBlank() && value.equals(value.strip()),
                field,
                "must be a name, with no white space around it");
    }

    public void grade(int grade) {
        require(
                grade == 0 || grade == 1,
                "grade",
                "must be 0 (requests at once) or 1 (requests a second)");
    }

    public void pattern(String field, String regex) {
        try {
            Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            add(field, "is not a regular expression: " + e.getDescription());
        }
    }

    public void neverQueues(boolean queues) {
        require(
                !queues,
                "controlBehavior",
                "must not queue requests in the gateway, where waiting would stall an event loop");
    }

    void queueingTime(int milliseconds, int min) {
        between("maxQueueingTimeMs", milliseconds, min, MAX_QUEUEING_MS);
    }

    void resource(AbstractRule given) {
        name("resource", given.getResource());
        require(
                !given.isRegex(),
                "regex",
                "must be false: the dashboard would drop it at the next edit");
        if (given.getLimitApp() == null || given.getLimitApp().isBlank()) {
            given.setLimitApp(RuleConstant.LIMIT_APP_DEFAULT);
        }
    }

    void bindsEveryCaller(AbstractRule given) {
        require(
                RuleConstant.LIMIT_APP_DEFAULT.equals(given.getLimitApp()),
                "limitApp",
                "must be default: this kind of rule cannot tell callers apart");
    }

    void caller(String name, Host host) {
        require(
                host.isGateway() || Network.parse(name).isEmpty(),
                "limitApp",
                "names the address " + name + ", but only the gateway sees clients' addresses");
    }
}
