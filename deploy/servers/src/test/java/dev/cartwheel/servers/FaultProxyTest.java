package dev.cartwheel.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FaultProxyTest {
    private final Schema direct = TestServers.mysql().createSchema("proxied");
    private final FaultProxy proxy = FaultProxy.to(TestServers.mysql().port());
    private final Schema proxied = direct.through(proxy);

    @BeforeEach
    void createTable() throws SQLException {
        MySqlTest.execute(direct, "CREATE TABLE t (word VARCHAR(9))");
    }

    @AfterEach
    void closeProxy() {
        proxy.close();
    }

    @Test
    void aDroppedReplyFailsOnlyTheMarkedCommitThoughItIsStored() throws SQLException {
        var fault = proxy.dropCommitReply("kettle");

        commit("teapot");
        assertThat(fault.hasStruck()).isFalse();
        assertThatThrownBy(() -> commit("kettle")).hasMessageContaining("Communications link");
        assertThat(stored()).isEqualTo("2");

        commit("kettle");
        assertThat(stored()).isEqualTo("3");
    }

    @Test
    void aDroppedCommitFailsAndIsNotStored() throws SQLException {
        var fault = proxy.dropCommit("kettle");

        assertThatThrownBy(() -> commit("kettle")).hasMessageContaining("Communications link");
        assertThat(fault.hasStruck()).isTrue();
        commit("kettle");
        assertThat(stored()).isEqualTo("1");
    }

    @Test
    void aHeldCommitIsInvisibleUntilReleased() throws Exception {
        var fault = proxy.holdCommit("kettle");
        Future<?> commit = commitInBackground("kettle");

        await().until(fault::hasStruck);
        assertThat(stored()).isEqualTo("0");

        fault.release();
        commit.get();
        assertThat(stored()).isEqualTo("1");
    }

    @Test
    void refusalBreaksOldAndNewConnectionsUntilRestored() throws SQLException {
        try (Connection old = proxied.connect()) {
            proxy.refuse();
            assertThat(old.isValid(5)).isFalse();
        }
        assertThatThrownBy(proxied::connect).isInstanceOf(SQLException.class);

        proxy.restore();
        commit("kettle");
        assertThat(stored()).isEqualTo("1");
    }

    @Test
    void aDelayIsAddedToEachRequest() throws SQLException {
        try (Connection connection = proxied.connect()) {
            proxy.delay(Duration.ofMillis(80));
            long start = System.nanoTime();
            assertThat(connection.isValid(30)).isTrue();
            assertThat(Duration.ofNanos(System.nanoTime() - start).toMillis())
                    .isGreaterThanOrEqualTo(80);
        }
    }

    private Future<?> commitInBackground(String word) {
        var task =
                new FutureTask<>(() -> {
                    commit(word);
                    return word;
                });
        Thread.startVirtualThread(task);
        return task;
    }

    private void commit(String word) throws SQLException {
        try (Connection connection = proxied.connect()) {
            connection.setAutoCommit(false);
            connection.createStatement().execute("INSERT INTO t VALUES ('" + word + "')");
            connection.commit();
        }
    }

    private String stored() throws SQLException {
        return MySqlTest.value(direct, "SELECT COUNT(*) FROM t");
    }
}
