package dev.cartwheel.traffic.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import com.alibaba.csp.sentinel.slots.clusterbuilder.ClusterBuilderSlot;
import com.alibaba.csp.sentinel.slots.system.SystemRuleManager;
import dev.cartwheel.web.Problem;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleBookTest {
    private static final String BASELINE =
            json(
                    "{'flow':[{'resource':'a','count':10},{'resource':'b','count':20}],'system':[{'maxThread':8000}]}");

    private final Gate gate = new Gate();
    private RuleBook book;

    @BeforeEach
    void open() throws IOException {
        var host = new Host(false, () -> Set.of("known"));
        var flow = new FlowRules(host);
        book =
                new RuleBook(
                        List.of(
                                flow,
                                new Switches(flow),
                                new Breakers(),
                                new HotParameters(host),
                                new SystemRules(),
                                new CallerLists(host)),
                        host,
                        gate,
                        BASELINE);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    flow       | [                                                      | body
                    flow       | {}                                                     | body
                    flow       | [null]                                                 | [0]
                    flow       | [7]                                                    | [0]
                    flow       | [{'resource':'a'}]                                     | [0].count
                    flow       | [{'resource':'a','count':-1}]                          | [0].count
                    flow       | [{'resource':'a','count':'many'}]                      | [0].count
                    flow       | [{'resource':'a','count':'NaN'}]                       | [0].count
                    flow       | [{'resource':'a ','count':1}]                          | [0].resource
                    flow       | [{'resource':'a','count':1,'grad':0}]                  | [0].grad
                    flow       | [{'resource':'a','count':1,'grade':2}]                 | [0].grade
                    flow       | [{'resource':'a','count':1,'strategy':1}]              | [0].refResource
                    flow       | [{'resource':'a','count':1,'regex':true}]              | [0].regex
                    flow       | [{'resource':'a','count':1,'clusterMode':true}]        | [0].clusterConfig.flowId
                    flow       | [{'resource':'a','count':0.5}]                         | [0].count
                    flow       | [{'resource':'a','count':0.2,'controlBehavior':2}]     | [0].count
                    flow       | [{'resource':'a','count':2,'controlBehavior':1}]       | [0].count
                    flow       | [{'resource':'a','count':0,'controlBehavior':3}]       | [0].count
                    flow       | [{'resource':'a','count':2500,'controlBehavior':3}]    | [0].count
                    param-flow | [{'resource':'a','count':2500,'paramIdx':0,'controlBehavior':2}] | [0].count
                    param-flow | [{'resource':'a','count':1,'paramIdx':0,'controlBehavior':2,'paramFlowItemList':[{'object':'x','count':2500}]}] | [0].paramFlowItemList[0].count
                    degrade    | [{'resource':'a','count':2,'grade':1,'timeWindow':1}]  | [0].count
                    degrade    | [{'resource':'a','count':2,'timeWindow':0}]            | [0].timeWindow
                    param-flow | [{'resource':'a','count':0.5,'paramIdx':0}]            | [0].count
                    param-flow | [{'resource':'a','count':1,'paramIdx':1}]              | [0].paramIdx
                    system     | [{}]                                                   | [0]
                    system     | [{'highestCpuUsage':80}]                               | [0].highestCpuUsage
                    authority  | [{'resource':'a','limitApp':'x'}]                      | [0].strategy
                    authority  | [{'resource':'a','limitApp':'10.0.0.1','strategy':1}]  | [0].limitApp
                    shed       | ['payments']                                           | [0]
                    """)
    void aRuleThatSentinelWouldSkipOrMisreadIsRefusedByField(
            String type, String rules, String field) {
        assertThatExceptionOfType(Problem.class)
                .isThrownBy(() -> book.parse(type, json(rules)))
                .satisfies(problem ->
                        assertThat(problem.errors())
                                .map(Problem.FieldError::field)
                                .containsExactly(field));
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 10", "1, 3, 1", "1, 3, 10", "1, 3, 600", "2, 1, 10", "3, 3, 1", "3, 3, 10"})
    void theLeastCountOfEachBehaviourLetsARequestThrough(int behaviour, int count, int warmUp) {
        String resource = "least-" + behaviour + "-" + warmUp;
        set(
                "flow",
                "[{'resource':'%s','count':%d,'controlBehavior':%d,'warmUpPeriodSec':%d}]"
                        .formatted(resource, count, behaviour, warmUp));
        assertThat(passes(resource, "ann")).isTrue();
    }

    @Test
    void aSecondListForOneResourceIsRefused() {
        String list = "{'resource':'a','limitApp':'x','strategy':1}";
        assertThatThrownBy(() -> book.parse("authority", json("[" + list + "," + list + "]")))
                .hasMessage("[1] repeats resource a");
    }

    @Test
    void anOverrideReplacesOnlyTheBaselineRuleThatCountsTheSame() {
        set("flow", "[{'resource':'a','count':99},{'resource':'b','count':3,'grade':0}]");
        assertThat(flowLimits()).containsExactlyInAnyOrder("a 99.0", "b 20.0", "b 3.0");

        set("system", "[{'qps':90000}]");
        assertThat(SystemRuleManager.getMaxThreadThreshold()).isEqualTo(8000);
        set("system", "[{'qps':90000,'maxThread':9000}]");
        assertThat(SystemRuleManager.getMaxThreadThreshold()).isEqualTo(9000);
    }

    @Test
    void aFaultyDocumentChangesNothingAndAnEmptyOneRestoresTheBaseline() {
        for (String empty : List.of("", "[]")) {
            set("flow", "[{'resource':'a','count':1}]");
            book.override("flow", json("[{'resource':'a','count':2},{'resource':'b'}]"));
            assertThat(flowLimits()).containsExactlyInAnyOrder("a 1.0", "b 20.0");
            assertThat(book.inForce("flow").fault()).isEqualTo("[1].count is required");

            set("flow", empty);
            assertThat(flowLimits()).containsExactlyInAnyOrder("a 10.0", "b 20.0");
        }
    }

    @Test
    void aCopyOfABaselineRuleIsKeptOnlyBesideARuleThatWouldReplaceIt() {
        var edited =
                book.parse(
                        "flow",
                        json(
                                "[{'resource':'a','count':10},{'resource':'b','count':20},{'resource':'b','count':5}]"));
        assertThat(book.withoutBaseline("flow", edited)).isEqualTo(edited.subList(1, 3));
    }

    @Test
    void aRuleOnAResourceThatDoesNotExistIsPointedOut() {
        set(
                "flow",
                "[{'resource':'known','count':1},{'resource':'a','count':1},{'resource':'knwon','count':1}]");
        assertThat(book.unknownResources("flow")).containsExactly("knwon");
    }

    @Test
    void aSwitchAndTheFlowRulesLeaveEachOtherAlone() {
        set("shed", "['lists']");
        set("flow", "[{'resource':'a','count':0}]");
        assertThat(List.of(passes("lists", "ann"), passes("exports", "ann")))
                .containsExactly(false, true);
        set("shed", "[]");
        assertThat(List.of(passes("lists", "ann"), passes("a", "ann")))
                .containsExactly(true, false);
    }

    @Test
    void listsTellCallersApartWithoutRememberingStrangers() {
        set(
                "authority",
                "[{'resource':'x','limitApp':'eve, mallory','strategy':1},{'resource':'y','limitApp':'ann','strategy':0}]");

        assertThat(Stream.of("ann", "mallory", "eve", "mall").filter(name -> passes("x", name)))
                .containsExactly("ann", "mall");
        assertThat(Stream.of("ann", "bob", null).filter(name -> passes("y", name)))
                .containsExactly("ann");
        assertThat(IntStream.range(0, 1000)).allMatch(i -> passes("x", "customer " + i));
        assertThat(ClusterBuilderSlot.getClusterNode("x").getOriginCountMap()).hasSize(3);
    }

    private void set(String type, String rules) {
        book.override(type, json(rules));
        assertThat(book.inForce(type).fault()).isNull();
    }

    private boolean passes(String resource, String caller) {
        try {
            gate.enter(resource, EntryType.IN, () -> caller).exit();
            return true;
        } catch (BlockException _) {
            return false;
        }
    }

    private static List<String> flowLimits() {
        return FlowRuleManager.getRules().stream()
                .map(rule -> rule.getResource() + " " + rule.getCount())
                .toList();
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
