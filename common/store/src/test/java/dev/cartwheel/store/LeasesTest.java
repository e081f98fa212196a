package dev.cartwheel.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;

class LeasesTest extends StoreTest {
    @Autowired LeaseMapper mapper;

    @Test
    void aJobHasOneHolderUntilItsLeaseExpires() {
        var first = new Leases(mapper);
        var second = new Leases(mapper);

        assertThat(List.of(first.hold("job"), second.hold("job"), first.hold("job")))
                .containsExactly(true, false, true);
        sql.execute("UPDATE lease SET expires_at = UTC_TIMESTAMP(3) - INTERVAL 1 SECOND");
        assertThat(List.of(second.hold("job"), first.hold("job"))).containsExactly(true, false);
    }

    @Test
    void slotsAreSharedEvenlyAndNeverHeldTwice() {
        var instances =
                new ArrayList<>(
                        List.of(new Leases(mapper), new Leases(mapper), new Leases(mapper)));
        assertThat(settle(instances)).containsExactlyInAnyOrder(6, 5, 5);

        instances.removeLast().close();
        assertThat(settle(instances)).containsExactly(8, 8);
    }

    private static List<Integer> settle(List<Leases> instances) {
        long[] held = new long[instances.size()];
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < held.length; i++) {
                held[i] = instances.get(i).share("relay", 16);
                assertThat(Arrays.stream(held).sum())
                        .isEqualTo(Arrays.stream(held).reduce(0, (a, b) -> a | b));
            }
        }
        return Arrays.stream(held).mapToObj(Long::bitCount).toList();
    }
}
