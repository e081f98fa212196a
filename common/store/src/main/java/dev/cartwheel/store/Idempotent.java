package dev.cartwheel.store;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.web.IdempotencyKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.http.ResponseEntity;

/** The result of a request with an Idempotency-Key, and whether an earlier request produced it. */
public record Idempotent<T>(T value, boolean replayed) {
    /**
     * Inserts a batch in which each key may be stored only once, as a unique index enforces.
     * Repeats are rare, so it inserts first and looks only when that fails.
     *
     * @param insert commits members with distinct keys
     * @param find reads what is stored under some keys, outside any transaction
     * @return for each member, whatever holds its key: itself or an earlier one
     */
    public static <T> List<Idempotent<T>> insertOnce(
            List<T> batch,
            Function<T, String> keyOf,
            Consumer<List<T>> insert,
            Function<Set<String>, List<T>> find) {
        // In key order, so that two instances inserting the same keys wait instead of deadlocking.
        Map<String, T> fresh = new TreeMap<>();
        batch.forEach(member -> fresh.putIfAbsent(keyOf.apply(member), member));
        Map<String, T> holders = new HashMap<>(fresh);
        try {
            insert.accept(List.copyOf(fresh.values()));
        } catch (DuplicateKeyException e) {
            for (T stored : find.apply(fresh.keySet())) {
                holders.put(keyOf.apply(stored), stored);
                fresh.remove(keyOf.apply(stored));
            }
            if (!fresh.isEmpty()) {
                insert.accept(List.copyOf(fresh.values()));
            }
        }
        List<Idempotent<T>> results = new ArrayList<>(batch.size());
        for (T member : batch) {
            String key = keyOf.apply(member);
            results.add(
                    new Idempotent<>(requireNonNull(holders.get(key)), fresh.remove(key) == null));
        }
        return results;
    }

    /** Marks a reply as replayed, if it is. */
    public <B> ResponseEntity<B> reply(ResponseEntity.BodyBuilder reply, B body) {
        return (replayed ? reply.header(IdempotencyKey.REPLAYED_HEADER, "true") : reply).body(body);
    }
}
