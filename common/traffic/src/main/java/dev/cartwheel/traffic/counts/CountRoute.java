package dev.cartwheel.traffic.counts;

import com.alibaba.csp.sentinel.node.ClusterNode;
import com.alibaba.csp.sentinel.node.metric.MetricNode;
import com.alibaba.csp.sentinel.slots.clusterbuilder.ClusterBuilderSlot;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.traffic.cluster.Peers;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.Public;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/**
 * What passed and what was blocked, summed over a service's instances. It reads the minute that
 * Sentinel keeps anyway, so requests pay nothing for it.
 */
@RestController
@Tag(name = "Live figures")
public final class CountRoute {
    private static final String PEER_PATH = Peers.PATH + "/counts";
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** Less than Sentinel's minute, so that the first second is still there when a peer looks. */
    private static final int SECONDS = 55;

    private final ObjectProvider<Peers> peersWithNacos;

    /**
     * @param second counted from the start of the span
     */
    record SecondTally(String resource, int second, long passed, long blocked) {
        SecondTally plus(SecondTally other) {
            return new SecondTally(
                    resource, second, passed + other.passed, blocked + other.blocked);
        }
    }

    /**
     * @param silent instances that did not answer, and so are not counted
     * @param tallies only of seconds with traffic
     */
    record Traffic(
            String from, int seconds, int instances, int silent, List<SecondTally> tallies) {}

    record Question(long fromMillis) {}

    record Answer(List<SecondTally> tallies) {}

    public CountRoute(ObjectProvider<Peers> peersWithNacos) {
        this.peersWithNacos = peersWithNacos;
    }

    /** The {@link Caller} is how the gateway comes to check the token. */
    @Access(Role.OPERATOR)
    @GetMapping("/api/v1/admin/${spring.application.name}/traffic")
    @Operation(
            summary =
                    "Count what passed and was blocked, by resource, in each of the last 55 seconds")
    Traffic getTraffic(Caller caller) {
        Instant from = Instant.now().truncatedTo(ChronoUnit.SECONDS).minusSeconds(SECONDS);
        var question = new Question(from.toEpochMilli());
        List<CompletableFuture<Optional<Answer>>> asked = new ArrayList<>();
        asked.add(CompletableFuture.completedFuture(Optional.of(own(question))));
        peersWithNacos.ifAvailable(peers ->
                peers.all().stream()
                        .filter(peer -> !peer.equals(peers.self()))
                        .map(peer -> peers.ask(peer, PEER_PATH, question, Answer.class, PATIENCE))
                        .forEach(answer ->
                                asked.add(
                                        answer.thenApply(Optional::of)
                                                .exceptionally(_ -> Optional.empty()))));
        List<Answer> answers = asked.stream().flatMap(answer -> answer.join().stream()).toList();
        Map<String, SecondTally> sums = new LinkedHashMap<>();
        for (Answer answer : answers) {
            answer.tallies()
                    .forEach(tally ->
                            sums.merge(
                                    tally.second() + " " + tally.resource(),
                                    tally,
                                    SecondTally::plus));
        }
        return new Traffic(
                from.toString(),
                SECONDS,
                asked.size(),
                asked.size() - answers.size(),
                List.copyOf(sums.values()));
    }

    @Hidden
    @Public
    @PostMapping(PEER_PATH)
    Answer answer(
            @RequestHeader(name = Peers.SECRET, defaultValue = "") String secret,
            @RequestBody Question question) {
        Peers peers = peersWithNacos.getIfAvailable();
        if (peers == null) {
            throw Problem.notFound("route");
        }
        peers.requirePeer(secret);
        return own(question);
    }

    private static Answer own(Question question) {
        long from = question.fromMillis();
        List<SecondTally> tallies = new ArrayList<>();
        for (ClusterNode resource : ClusterBuilderSlot.getClusterNodeMap().values()) {
            for (MetricNode second :
                    resource.rawMetricsInMin(at -> at >= from && at < from + SECONDS * 1000L)) {
                if (second.getPassQps() + second.getBlockQps() > 0) {
                    tallies.add(
                            new SecondTally(
                                    resource.getName(),
                                    (int) ((second.getTimestamp() - from) / 1000),
                                    second.getPassQps(),
                                    second.getBlockQps()));
                }
            }
        }
        return new Answer(tallies);
    }
}
