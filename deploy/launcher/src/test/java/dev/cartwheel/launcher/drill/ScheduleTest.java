package dev.cartwheel.launcher.drill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.launcher.drill.Schedule.Blow;
import dev.cartwheel.launcher.drill.Schedule.Round;
import dev.cartwheel.launcher.stack.Home;
import dev.cartwheel.launcher.stack.Service;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Site.Lifetime;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScheduleTest {
    private List<Fault> kills;
    private List<Fault> freezes;

    @BeforeEach
    void describeFaults(@TempDir Path home) {
        var stack = new Stack(Home.at(home), FullDrill.plan(), Lifetime.TIED);
        var processes =
                Stream.of(Service.values()).flatMap(it -> stack.instances(it).stream()).toList();
        kills = processes.stream().map(Fault::kill).toList();
        freezes = processes.stream().map(it -> Fault.freeze(List.of(it))).toList();
    }

    @Test
    void aSeedDecidesEveryFaultAndItsTiming() {
        assertThat(rounds(7, 50)).isEqualTo(rounds(7, 50)).isNotEqualTo(rounds(8, 50));
    }

    @Test
    void everyMainFaultComesOnceBeforeAnyComesAgain() {
        assertThat(rounds(7, kills.size()))
                .map(round -> round.main().fault())
                .containsExactlyInAnyOrderElementsOf(kills);
    }

    @Test
    void theFaultsOfARoundNeverShareAProcess() {
        for (Round round : rounds(7, 200)) {
            assertThat(
                            Stream.concat(Stream.of(round.main()), round.side().stream())
                                    .map(Blow::fault)
                                    .flatMap(fault -> fault.targets().stream())
                                    .map(Object::toString))
                    .doesNotHaveDuplicates();
        }
    }

    private List<Round> rounds(long seed, int count) {
        return Stream.generate(new Schedule(seed, kills, freezes, Duration.ofSeconds(20))::next)
                .limit(count)
                .toList();
    }
}
