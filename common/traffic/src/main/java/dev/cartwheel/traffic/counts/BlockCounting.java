package dev.cartwheel.traffic.counts;

import static java.util.Objects.requireNonNull;

import com.alibaba.csp.sentinel.context.Context;
import com.alibaba.csp.sentinel.node.DefaultNode;
import com.alibaba.csp.sentinel.slotchain.AbstractLinkedProcessorSlot;
import com.alibaba.csp.sentinel.slotchain.DefaultProcessorSlotChain;
import com.alibaba.csp.sentinel.slotchain.ProcessorSlot;
import com.alibaba.csp.sentinel.slotchain.ProcessorSlotChain;
import com.alibaba.csp.sentinel.slotchain.ResourceWrapper;
import com.alibaba.csp.sentinel.slotchain.SlotChainBuilder;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.authority.AuthorityException;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeException;
import com.alibaba.csp.sentinel.slots.logger.LogSlot;
import com.alibaba.csp.sentinel.slots.system.SystemBlockException;
import com.alibaba.csp.sentinel.spi.SpiLoader;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Metrics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sentinel's usual chain, with a counter in place of its log of blocked requests. That log names
 * the value that a rule matched: a customer, a client's address or a header.
 */
public final class BlockCounting implements SlotChainBuilder {
    @Override
    public ProcessorSlotChain build() {
        var chain = new DefaultProcessorSlotChain();
        for (ProcessorSlot<?> slot : SpiLoader.of(ProcessorSlot.class).loadInstanceListSorted()) {
            chain.addLast(
                    slot instanceof LogSlot ? new Slot() : (AbstractLinkedProcessorSlot<?>) slot);
        }
        return chain;
    }

    /** Each resource has a chain of its own. */
    private static final class Slot extends AbstractLinkedProcessorSlot<DefaultNode> {
        private static final List<String> RULES = List.of("limit", "breaker", "system", "list");

        private volatile @Nullable Map<String, Counter> blocked;

        @Override
        public void entry(
                Context context,
                ResourceWrapper resource,
                DefaultNode node,
                int count,
                boolean prioritized,
                Object... arguments)
                throws Throwable {
            Map<String, Counter> byRule = blocked;
            if (byRule == null) {
                // From the first request on, as Prometheus cannot see a counter's first rise.
                byRule = countersOf(resource.getName());
                blocked = byRule;
            }
            try {
                fireEntry(context, resource, node, count, prioritized, arguments);
            } catch (BlockException block) {
                requireNonNull(byRule.get(ruleOf(block))).increment();
                throw block;
            }
        }

        @Override
        public void exit(
                Context context, ResourceWrapper resource, int count, Object... arguments) {
            fireExit(context, resource, count, arguments);
        }

        private static Map<String, Counter> countersOf(String resource) {
            return RULES.stream()
                    .collect(
                            Collectors.toMap(
                                    rule -> rule,
                                    rule ->
                                            Metrics.counter(
                                                    "cartwheel.blocked",
                                                    "resource",
                                                    resource,
                                                    "rule",
                                                    rule)));
        }

        private static String ruleOf(BlockException block) {
            return switch (block) {
                case DegradeException _ -> "breaker";
                case SystemBlockException _ -> "system";
                case AuthorityException _ -> "list";
                default -> "limit";
            };
        }
    }
}
