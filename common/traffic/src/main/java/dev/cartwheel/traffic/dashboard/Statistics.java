package dev.cartwheel.traffic.dashboard;

import com.alibaba.csp.sentinel.Constants;
import com.alibaba.csp.sentinel.node.ClusterNode;
import com.alibaba.csp.sentinel.node.DefaultNode;
import com.alibaba.csp.sentinel.node.Node;
import com.alibaba.csp.sentinel.node.metric.MetricNode;
import com.alibaba.csp.sentinel.slots.clusterbuilder.ClusterBuilderSlot;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Sentinel's counters as the dashboard reads them. The last minute is in memory: no file is kept.
 */
final class Statistics {
    private Statistics() {}

    /** A line for each resource and second with traffic. Both ends are included. */
    static String seconds(long fromMillis, long toMillis) {
        var lines = new StringBuilder();
        for (ClusterNode resource : ClusterBuilderSlot.getClusterNodeMap().values()) {
            for (MetricNode second :
                    resource.rawMetricsInMin(at -> at >= fromMillis && at <= toMillis)) {
                if (second.getPassQps() + second.getBlockQps() + second.getSuccessQps() > 0) {
                    second.setResource(resource.getName());
                    lines.append(second.toThinString()).append('\n');
                }
            }
        }
        return lines.toString();
    }

    static String resources() {
        ArrayNode all = JsonNodeFactory.instance.arrayNode();
        ClusterBuilderSlot.getClusterNodeMap()
                .values()
                .forEach(node -> describe(node.getName(), node, all.addObject()));
        return all.toString();
    }

    static String tree() {
        ArrayNode all = JsonNodeFactory.instance.arrayNode();
        addBranch(Constants.ROOT, null, all);
        return all.toString();
    }

    private static void addBranch(DefaultNode node, @Nullable String parent, ArrayNode all) {
        String id = Integer.toString(all.size());
        describe(
                node.getId().getShowName(),
                node,
                all.addObject().put("id", id).put("parentId", parent));
        node.getChildList().forEach(child -> addBranch((DefaultNode) child, id, all));
    }

    private static void describe(String resource, Node node, ObjectNode into) {
        into.put("resource", resource)
                .put("timestamp", System.currentTimeMillis())
                .put("threadNum", node.curThreadNum())
                .put("passQps", (long) node.passQps())
                .put("blockQps", (long) node.blockQps())
                .put("totalQps", (long) node.totalQps())
                .put("successQps", (long) node.successQps())
                .put("exceptionQps", (long) node.exceptionQps())
                .put("averageRt", (long) node.avgRt())
                .put("oneMinutePass", node.totalPass())
                .put("oneMinuteBlock", node.blockRequest())
                .put("oneMinuteException", node.totalException())
                .put("oneMinuteTotal", node.totalRequest());
    }
}
