package dev.cartwheel.store;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.dao.DataAccessException;

/**
 * Shares named jobs between a service's instances, by the database's clock. A holder must ask again
 * within {@link #TERM} to keep a lease.
 *
 * <p>A paused holder can wake up still believing that it holds one, so a lease saves work and never
 * guards correctness: whatever it covers must be safe to do twice.
 */
public final class Leases implements AutoCloseable {
    public static final Duration TERM = Duration.ofSeconds(5);

    private final LeaseMapper mapper;
    private final String holder = UUID.randomUUID().toString();

    Leases(LeaseMapper mapper) {
        this.mapper = mapper;
    }

    /** Takes or renews the lease of a job that only one instance should run. */
    public boolean hold(String name) {
        mapper.take(List.of(name), holder, TERM.toMillis());
        return mapper.heldBy(holder).contains(name);
    }

    /**
     * Takes or renews this instance's fair share of numbered slots, and gives up the rest.
     *
     * @return the slots held, bit {@code n} standing for slot {@code n}
     */
    public long share(String job, int slots) {
        String members = job + "/member/";
        String membership = members + holder;
        List<String> peers = new ArrayList<>(mapper.holdersUnder(members));
        if (!peers.contains(holder)) {
            peers.add(holder);
            Collections.sort(peers);
        }
        List<String> wanted = new ArrayList<>(List.of(membership));
        for (int slot = peers.indexOf(holder); slot < slots; slot += peers.size()) {
            wanted.add(job + "/slot/" + slot);
        }
        Collections.sort(wanted);
        mapper.take(wanted, holder, TERM.toMillis());

        Set<String> held = mapper.heldBy(holder);
        long mask = 0;
        for (int slot = 0; slot < slots; slot++) {
            String name = job + "/slot/" + slot;
            if (held.contains(name) && wanted.contains(name)) {
                mask |= 1L << slot;
            } else if (held.contains(name)) {
                mapper.release(name, holder);
            }
        }
        return mask;
    }

    /** Hands everything over at once, and clears away what crashed instances left. */
    @Override
    public void close() {
        try {
            mapper.releaseAllAndExpired(holder);
        } catch (DataAccessException e) {
            new OutageLog("Releasing leases").failed(e);
        }
    }
}
