package dev.cartwheel.orders.quota;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.store.Batches;
import dev.cartwheel.web.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Takes and returns allowances inside the caller's transaction. */
@Component
public final class Quotas {
    private final QuotaMapper mapper;
    private final Batches batches;

    Quotas(QuotaMapper mapper, Batches batches) {
        this.mapper = mapper;
        this.batches = batches;
    }

    /**
     * Grants each member all its claims or none, first come first served.
     *
     * <p>Everything is added first, which locks the rows and is all that is needed when nothing is
     * near a limit. Whatever is then refused is taken off again.
     *
     * @return for each member, in order, its refusal if it has one
     */
    public List<Optional<Problem>> take(List<List<Claim>> members) {
        Map<String, Long> asked = new HashMap<>();
        long lowestLimit = Long.MAX_VALUE;
        for (List<Claim> claims : members) {
            for (Claim claim : claims) {
                asked.merge(claim.name(), claim.amount(), Long::sum);
                lowestLimit = Math.min(lowestLimit, claim.limit());
            }
        }
        add(asked);
        Map<String, Long> contested = new HashMap<>();
        if (lowestLimit < Long.MAX_VALUE) {
            mapper.usedAbove(asked.keySet(), lowestLimit)
                    .forEach(usage ->
                            contested.put(
                                    usage.name(),
                                    usage.used() - requireNonNull(asked.get(usage.name()))));
        }
        Map<String, Long> refused = new HashMap<>();
        List<Optional<Problem>> verdicts = new ArrayList<>(members.size());
        for (List<Claim> claims : members) {
            verdicts.add(grant(claims, contested, refused));
        }
        add(refused);
        return verdicts;
    }

    /** Changes the use of some allowances without regard to limits; negative amounts give back. */
    public void add(Map<String, Long> changes) {
        // In name order, so that two transactions wait for each other instead of deadlocking.
        List<QuotaMapper.Usage> rows =
                new TreeMap<>(changes)
                        .entrySet().stream()
                                .map(change ->
                                        new QuotaMapper.Usage(change.getKey(), change.getValue()))
                                .toList();
        batches.run(QuotaMapper.class, rows, QuotaMapper::add);
    }

    private static Optional<Problem> grant(
            List<Claim> claims, Map<String, Long> used, Map<String, Long> refused) {
        for (Claim claim : claims) {
            Long before = used.get(claim.name());
            if (before != null && before + claim.amount() > claim.limit()) {
                claims.forEach(each -> refused.merge(each.name(), -each.amount(), Long::sum));
                return Optional.of(claim.refusal().get());
            }
        }
        claims.forEach(claim ->
                used.computeIfPresent(claim.name(), (_, before) -> before + claim.amount()));
        return Optional.empty();
    }
}
