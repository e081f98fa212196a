package dev.cartwheel.id;

import java.time.Duration;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;

/**
 * Leases worker numbers from the table {@code id_worker}, by the database's clock. The table's
 * definition is this jar's {@code dev/cartwheel/id/V1_1__id_worker.sql}. Connections must
 * auto-commit.
 */
public final class MySqlWorkerStore implements WorkerStore {
    private static final String HELD = " WHERE data_center = ? AND worker = ? AND holder = ?";
    private static final String LEASE =
            " leased_until = UTC_TIMESTAMP(3) + INTERVAL ? * 1000 MICROSECOND";

    private final Sql sql;

    public MySqlWorkerStore(DataSource database) {
        this.sql = new Sql(database, "lease a worker number");
    }

    @Override
    public Claim claim(int dataCenter, Duration lease) {
        String everyWorker =
                IntStream.range(0, SnowflakeId.WORKERS)
                        .mapToObj(worker -> "(" + dataCenter + ", " + worker + ")")
                        .collect(Collectors.joining(", "));
        sql.update(
                "INSERT INTO id_worker (data_center, worker) VALUES "
                        + everyWorker
                        + " ON DUPLICATE KEY UPDATE worker = worker");
        String holder = UUID.randomUUID().toString();
        sql.update(
                "UPDATE id_worker SET holder = ?,"
                        + LEASE
                        + " WHERE data_center = ? AND leased_until <= UTC_TIMESTAMP(3)"
                        + " ORDER BY ceiling_ms, worker LIMIT 1",
                holder,
                lease.toMillis(),
                dataCenter);
        return sql.first(
                        row -> new Claim(dataCenter, row.getInt(1), holder, row.getLong(2)),
                        "SELECT worker, ceiling_ms FROM id_worker WHERE data_center = ? AND holder = ?",
                        dataCenter,
                        holder)
                .orElseThrow(() ->
                        new IdsUnavailableException(
                                "All %d worker numbers of data centre %d are leased"
                                        .formatted(SnowflakeId.WORKERS, dataCenter)));
    }

    @Override
    public boolean extend(Claim claim, long ceilingMs, Duration lease) {
        return sql.update(
                        "UPDATE id_worker SET ceiling_ms = GREATEST(ceiling_ms, ?)," + LEASE + HELD,
                        ceilingMs,
                        lease.toMillis(),
                        claim.dataCenter(),
                        claim.worker(),
                        claim.holder())
                == 1;
    }

    @Override
    public void release(Claim claim, long lastUsedMs) {
        sql.update(
                "UPDATE id_worker SET ceiling_ms = ?, holder = NULL, leased_until = DEFAULT" + HELD,
                lastUsedMs,
                claim.dataCenter(),
                claim.worker(),
                claim.holder());
    }
}
