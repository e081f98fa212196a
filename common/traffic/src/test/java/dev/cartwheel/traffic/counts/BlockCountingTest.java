package dev.cartwheel.traffic.counts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlockCountingTest {
    @Test
    void aBlockIsCountedForItsOwnResourceAndKindOfRule() throws BlockException {
        var metrics = new SimpleMeterRegistry();
        Metrics.addRegistry(metrics);
        FlowRuleManager.loadRules(List.of(new FlowRule("shut").setCount(0)));
        try {
            assertThatThrownBy(() -> SphU.entry("shut")).isInstanceOf(BlockException.class);
            SphU.entry("open").exit();
            assertThatThrownBy(() -> SphU.entry("shut")).isInstanceOf(BlockException.class);

            assertThat(blocked(metrics, "shut", "limit")).isEqualTo(2);
            assertThat(blocked(metrics, "shut", "breaker")).isZero();
            assertThat(blocked(metrics, "open", "limit")).isZero();
        } finally {
            FlowRuleManager.loadRules(List.of());
            Metrics.removeRegistry(metrics);
        }
    }

    private static double blocked(SimpleMeterRegistry metrics, String resource, String rule) {
        return metrics.get("cartwheel.blocked")
                .tags("resource", resource, "rule", rule)
                .counter()
                .count();
    }
}
