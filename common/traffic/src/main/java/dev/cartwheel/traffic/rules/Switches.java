package dev.cartwheel.traffic.rules;

import java.util.List;
import java.util.Set;

/** The names of work that is not essential and is refused for now. */
public final class Switches extends RuleType<String> {
    public static final String AVAILABILITY = "availability";
    public static final String LISTS = "lists";
    public static final String EXPORTS = "exports";

    private static final List<String> ALL = List.of(AVAILABILITY, LISTS, EXPORTS);

    private final FlowRules flow;

    public Switches(FlowRules flow) {
        super("shed", String.class);
        this.flow = flow;
    }

    @Override
    protected void check(String name, Faults faults) {
        faults.require(ALL.contains(name), "", "must be one of " + String.join(", ", ALL));
    }

    @Override
    protected Set<String> subjects(String name) {
        return Set.of(name);
    }

    @Override
    protected void load(List<String> names) {
        flow.shed(names);
    }
}
