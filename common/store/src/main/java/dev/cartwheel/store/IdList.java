package dev.cartwheel.store;

import java.util.Collection;
import java.util.stream.Collectors;

/**
 * Ids for a mapper's {@code IN (${ids})}. Numbers are safe to splice into SQL, and a thousand of
 * them cost a fraction of what as many bound parameters do.
 */
public record IdList(Collection<Long> ids) {
    @Override
    public String toString() {
        return ids.isEmpty()
                ? "NULL"
                : ids.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
}
