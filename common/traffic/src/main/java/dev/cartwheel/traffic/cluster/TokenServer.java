package dev.cartwheel.traffic.cluster;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * Divides each shared limit among the instances by their demand. It grants rates, not single
 * tokens, so no request waits for it. It needs no rules and no stored state, so any instance can be
 * it at any moment.
 */
final class TokenServer {
    static final Duration GRANT_LIFE = Duration.ofSeconds(1);

    /** Both in requests a second. */
    record Want(double limit, double demand) {}

    /**
     * @param instances how many there are, as far as the asker knows
     * @param wants by flow id
     */
    record Request(String instance, int instances, Map<Long, Want> wants) {}

    /**
     * @param rates by flow id
     */
    record Grants(Map<Long, Double> rates) {}

    private record Holder(double demand, double granted, long askedAt) {}

    private final Map<Long, Map<String, Holder>> holders = new HashMap<>();

    synchronized Grants grant(Request request, long now) {
        holders.values()
                .forEach(flow ->
                        flow.values()
                                .removeIf(holder -> now - holder.askedAt() > GRANT_LIFE.toNanos()));
        holders.values().removeIf(Map::isEmpty);

        Map<Long, Double> rates = new HashMap<>();
        request.wants()
                .forEach((flowId, want) -> {
                    Map<String, Holder> flow =
                            holders.computeIfAbsent(flowId, _ -> new HashMap<>());
                    flow.remove(request.instance());
                    double rate = share(want, flow.values(), request.instances());
                    flow.put(request.instance(), new Holder(want.demand(), rate, now));
                    rates.put(flowId, rate);
                });
        return new Grants(rates);
    }

    private static double share(Want want, Collection<Holder> others, int instances) {
        int asking = others.size() + 1;
        // An instance that does not ask is using its equal share.
        double pool = want.limit() * asking / Math.max(asking, instances);
        double demand = want.demand() + others.stream().mapToDouble(Holder::demand).sum();
        double fair =
                demand <= pool
                        ? want.demand() + (pool - demand) / asking
                        : pool * want.demand() / demand;
        // What another holds is free only after it has asked again and been given less.
        double free = pool - others.stream().mapToDouble(Holder::granted).sum();
        return Math.clamp(free, 0, fair);
    }
}
