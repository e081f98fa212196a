package dev.cartwheel.launcher.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IdMarksTest {
    private static final Instant THEN = Instant.parse("2027-03-01T10:00:00Z");
    private static final Instant NOW = THEN.plusSeconds(3600);

    @Test
    void theCeilingPassesAClockThatWasALittleAhead() {
        IdMarks saved = new IdMarks(THEN.toEpochMilli(), Map.of());

        assertThat(saved.advanced(THEN, NOW).ceilingMs())
                .isEqualTo(NOW.plusSeconds(60).toEpochMilli());
    }

    @Test
    void aGeneratorThatRanAheadIsTakenToHaveStayedAhead() {
        Duration lead = Duration.ofDays(2);
        IdMarks saved = new IdMarks(THEN.plus(lead).toEpochMilli(), Map.of());

        assertThat(saved.advanced(THEN, NOW).ceilingMs()).isEqualTo(NOW.plus(lead).toEpochMilli());
    }

    @Test
    void anOlderBackupClearsWhatWasIssuedAfterANewerOneWasRestored() {
        long perSecond = 1_000_000_000;
        IdMarks older = new IdMarks(0, Map.of("lines", 5L));
        IdMarks newer = new IdMarks(0, Map.of("lines", 5 + 600 * perSecond));
        long restored = newer.advanced(THEN.plusSeconds(600), NOW).floors().get("lines");

        assertThat(older.advanced(THEN, NOW.plusSeconds(10)).floors().get("lines"))
                .isGreaterThan(restored + 10 * perSecond);
    }
}
