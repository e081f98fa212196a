package dev.cartwheel.orders.ids;

import dev.cartwheel.id.CentralIds;
import dev.cartwheel.id.MySqlSegmentStore;
import dev.cartwheel.id.RedisSegmentStore;
import javax.sql.DataSource;
import org.redisson.api.RedissonClient;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;

/** Shuffled central ids, so that the lines a customer sees do not tell how much the shop sells. */
@Component
@DependsOnDatabaseInitialization
public final class LineIds implements AutoCloseable {
    /** The reserve of two such segments covers the first moments of any burst. */
    private static final int SMALLEST_SEGMENT = 1_000_000;

    private final CentralIds ids;

    LineIds(RedissonClient redis, DataSource database) {
        var store = new RedisSegmentStore(redis, new MySqlSegmentStore(database, "order-line"));
        this.ids = CentralIds.shuffled(store, SMALLEST_SEGMENT);
    }

    public long next() {
        return ids.nextId();
    }

    @Override
    public void close() {
        ids.close();
    }
}
