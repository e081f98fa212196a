package dev.cartwheel.id;

import org.redisson.api.RAtomicLong;
import org.redisson.api.RedissonClient;

/**
 * A counter in Redis, over a floor in MySQL.
 *
 * <p>A counter that was emptied or rolled back looks like any other, so Redis's word is never
 * enough: a segment counts only once the floor has been raised over it. If the floor is there
 * already, or Redis does not answer, the segment comes from the floor itself.
 */
public final class RedisSegmentStore implements SegmentStore {
    private final RAtomicLong counter;
    private final MySqlSegmentStore floor;
    private final Bypass bypass;

    public RedisSegmentStore(RedissonClient redis, MySqlSegmentStore floor) {
        this.counter = redis.getAtomicLong("cartwheel:ids:" + floor.name());
        this.floor = floor;
        this.bypass = new Bypass("Redis, for the counter " + floor.name(), counter::isExists);
    }

    @Override
    public Segment take(int size) {
        return bypass.call(() -> counter.addAndGet(size))
                .filter(last -> last > 0)
                .map(last -> new Segment(last - size + 1, last))
                .filter(floor::claim)
                .orElseGet(() -> takeFromFloor(size));
    }

    @Override
    public byte[] shuffleKey() {
        return floor.shuffleKey();
    }

    private Segment takeFromFloor(int size) {
        Segment segment = floor.take(size);
        bypass.run(() -> counter.set(segment.last()));
        return segment;
    }
}
