package dev.cartwheel.traffic.editing;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cartwheel.traffic.cluster.Allowances;
import dev.cartwheel.traffic.cluster.Peers;
import dev.cartwheel.traffic.rules.RuleBook;
import dev.cartwheel.web.servlet.Public;
import io.swagger.v3.oas.annotations.Hidden;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Asks each instance what it has in force, and answers when asked. */
@Hidden
@RestController
public final class Instances {
    private static final String PATH = Peers.PATH + "/rules";
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final RuleBook book;
    private final Peers peers;

    record Question(String type) {}

    /**
     * @param rules absent if the instance did not answer
     * @param document the MD5 of the last document that it got from Nacos
     * @param fault why it did not answer, or why that document is not in force
     * @param shares for each flow rule in cluster mode, by flow id: its requests a second
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record InstanceRules(
            String address,
            String name,
            boolean tokenServer,
            @Nullable List<JsonNode> rules,
            @Nullable String document,
            @Nullable String fault,
            @Nullable Map<Long, Double> shares) {}

    public Instances(RuleBook book, Peers peers) {
        this.book = book;
        this.peers = peers;
    }

    List<InstanceRules> all(String type) {
        InstanceRules own = own(type);
        return peers.all().stream()
                .map(peer ->
                        peer.equals(peers.self())
                                ? CompletableFuture.completedFuture(own)
                                : ask(peer, type))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    boolean allHave(String type, String digest) {
        return book.inForce(type).document().equals(digest)
                && all(type).stream()
                        .allMatch(
                                each -> each.document() == null || digest.equals(each.document()));
    }

    @Public
    @PostMapping(PATH)
    InstanceRules answer(
            @RequestHeader(name = Peers.SECRET, defaultValue = "") String secret,
            @RequestBody Question question) {
        peers.requirePeer(secret);
        return own(question.type());
    }

    private CompletableFuture<InstanceRules> ask(Peers.Peer peer, String type) {
        return peers.ask(peer, PATH, new Question(type), InstanceRules.class, PATIENCE)
                .exceptionally(failure ->
                        new InstanceRules(
                                peer.address(),
                                peer.name(),
                                false,
                                null,
                                null,
                                "No answer: " + failure.getMessage(),
                                null));
    }

    private InstanceRules own(String type) {
        RuleBook.InForce inForce = book.inForce(type);
        Peers.Peer self = peers.self();
        return new InstanceRules(
                self.address(),
                self.name(),
                self.equals(peers.tokenServer()),
                inForce.rules(),
                inForce.document(),
                inForce.fault(),
                type.equals("flow") ? Allowances.ofThisProcess().shares() : null);
    }
}
