package dev.cartwheel.traffic.editing;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.traffic.rules.RuleBook;
import dev.cartwheel.web.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Changes rules by writing them to Nacos, from where every instance takes them, this one too. */
public final class Editor {
    private static final Logger log = LoggerFactory.getLogger(Editor.class);
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private final RuleBook book;
    private final Documents documents;
    private final Instances instances;

    public Editor(RuleBook book, Documents documents, Instances instances) {
        this.book = book;
        this.documents = documents;
        this.instances = instances;
    }

    /** Without Nacos there is no editor, and this is the answer to whoever needs one. */
    public static <T> T required(ObjectProvider<T> withNacos) {
        return withNacos.getIfAvailable(() -> {
            throw new Problem(
                    409,
                    "no-nacos",
                    "This process runs without Nacos, so it has only its baseline rules");
        });
    }

    /**
     * Returns when every instance that answers has the rules, or has had two seconds to get them.
     */
    public synchronized void replace(String type, String given, String by) {
        List<JsonNode> rules = book.withoutBaseline(type, book.parse(type, given));
        String document = JsonNodeFactory.instance.arrayNode().addAll(rules).toPrettyString();
        String name = documents.rulesOf(type);
        var before = new AtomicReference<>("");
        boolean written =
                soon(() -> {
                    String stored = documents.read(name);
                    before.set(stored);
                    return documents.replace(name, stored, document);
                });
        if (!written) {
            throw new Problem(
                    503,
                    "nacos-unavailable",
                    "Nacos did not confirm the change; repeat the request");
        }
        log.info("{} set the {} rules to {}", by, type, rules);
        record(type, requireNonNull(before.get()), rules, by);
        String digest = RuleBook.digest(document);
        soon(() -> instances.allHave(type, digest));
    }

    void rollBack(String type, long version, String by) {
        replace(
                type,
                JsonNodeFactory.instance
                        .arrayNode()
                        .addAll(history(type).find(version).rules())
                        .toString(),
                by);
    }

    History history(String type) {
        book.inForce(type);
        return withEditInNacos(
                type,
                documents.read(documents.historyOf(type)),
                documents.read(documents.rulesOf(type)));
    }

    private void record(String type, String before, List<JsonNode> rules, String by) {
        String name = documents.historyOf(type);
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        boolean recorded =
                soon(() -> {
                    String stored = documents.read(name);
                    String next =
                            withEditInNacos(type, stored, before).with(rules, by, now).toJson();
                    if (!documents.replace(name, stored, next)) {
                        return false;
                    }
                    // Nacos serves the old text for a moment after it has taken the new.
                    soon(() -> documents.read(name).equals(next));
                    return true;
                });
        if (!recorded) {
            log.warn(
                    "Nacos took the {} rules but not their history, which will not say who set them",
                    type);
        }
    }

    /** An edit made in Nacos itself becomes a version when it is first noticed. */
    private History withEditInNacos(String type, String history, String rules) {
        try {
            return History.parse(history).with(book.parse(type, rules), "nacos", null);
        } catch (Problem neverInForce) {
            return History.parse(history);
        }
    }

    private static boolean soon(BooleanSupplier attempt) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!attempt.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return true;
    }
}
