package dev.cartwheel.traffic.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.web.Problem;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.DigestUtils;
import tools.jackson.databind.JsonNode;

/**
 * The rules in force in this process: the baseline, with overrides laid over it. An override can
 * replace a baseline rule but nothing can remove one, so no document leaves the process unguarded.
 */
public final class RuleBook {
    private static final Logger log = LoggerFactory.getLogger(RuleBook.class);

    /**
     * @param document the MD5 of the last document of overrides that arrived, as Nacos shows it
     * @param fault why that document is not in force
     */
    public record InForce(List<JsonNode> rules, String document, @Nullable String fault) {}

    private static final class Chapter {
        final RuleType<?> type;
        List<JsonNode> baseline = List.of();
        List<JsonNode> overrides = List.of();
        InForce inForce = new InForce(List.of(), digest(""), null);

        Chapter(RuleType<?> type) {
            this.type = type;
        }
    }

    private final Map<String, Chapter> chapters = new TreeMap<>();
    private final Host host;
    private final Gate gate;

    /**
     * @param baseline a JSON object with a list of rules under each type's name
     */
    public RuleBook(List<RuleType<?>> types, Host host, Gate gate, String baseline)
            throws IOException {
        this.host = host;
        this.gate = gate;
        types.forEach(type -> chapters.put(type.id(), new Chapter(type)));
        for (var list : RuleType.JSON.readTree(baseline).properties()) {
            Chapter chapter = chapter(list.getKey());
            chapter.baseline = chapter.type.parse(list.getValue().toString());
        }
        chapters.values().forEach(this::apply);
    }

    public static String digest(String document) {
        return DigestUtils.md5DigestAsHex(document.getBytes(UTF_8));
    }

    public Set<String> types() {
        return Collections.unmodifiableSet(chapters.keySet());
    }

    public synchronized InForce inForce(String type) {
        return chapter(type).inForce;
    }

    /** For a baseline that follows from settings. */
    public synchronized void setBaseline(String type, Collection<?> rules) {
        Chapter chapter = chapter(type);
        chapter.baseline = chapter.type.parse(RuleType.JSON.valueToTree(rules).toString());
        apply(chapter);
    }

    /** A blank document means no overrides. A faulty one leaves the rules as they were. */
    public synchronized void override(String type, String document) {
        Chapter chapter = chapter(type);
        String fault = null;
        try {
            chapter.overrides = parse(type, document);
            apply(chapter);
        } catch (Problem problem) {
            fault = problem.getMessage();
            log.error(
                    "The {} rules stay as they were, since the document in Nacos is invalid: {}",
                    type,
                    fault);
        }
        chapter.inForce = new InForce(chapter.inForce.rules(), digest(document), fault);
    }

    /**
     * @throws Problem if any rule is invalid
     */
    public List<JsonNode> parse(String type, String document) {
        return chapter(type).type.parse(document.isBlank() ? "[]" : document);
    }

    /**
     * Leaves out what only repeats the baseline, as it does when someone edits the list in force. A
     * copy would hide every later change of the baseline.
     */
    public synchronized List<JsonNode> withoutBaseline(String type, List<JsonNode> rules) {
        Chapter chapter = chapter(type);
        List<JsonNode> own =
                rules.stream().filter(rule -> !chapter.baseline.contains(rule)).toList();
        return rules.stream()
                .filter(rule -> own.contains(rule) || overlapsAny(chapter, rule, own))
                .toList();
    }

    /** The resources that have a rule of this type but through which no request passes. */
    public synchronized List<String> unknownResources(String type) {
        Set<String> known = new HashSet<>(host.resources().get());
        chapters.values().forEach(chapter -> resourcesOf(chapter.baseline).forEach(known::add));
        return resourcesOf(chapter(type).overrides)
                .filter(name -> !known.contains(name))
                .distinct()
                .toList();
    }

    private void apply(Chapter chapter) {
        List<JsonNode> rules =
                Stream.concat(
                                chapter.baseline.stream()
                                        .filter(rule ->
                                                !overlapsAny(chapter, rule, chapter.overrides)),
                                chapter.overrides.stream())
                        .toList();
        chapter.inForce = new InForce(rules, chapter.inForce.document(), chapter.inForce.fault());
        gate.follow(
                chapters.values().stream()
                        .collect(
                                Collectors.toMap(
                                        each -> each.type.id(), each -> each.inForce.rules())));
        chapter.type.install(rules);
    }

    private static boolean overlapsAny(Chapter chapter, JsonNode rule, List<JsonNode> others) {
        return others.stream().anyMatch(other -> chapter.type.overlap(rule, other));
    }

    private static Stream<String> resourcesOf(List<JsonNode> rules) {
        return rules.stream()
                .filter(rule -> rule.has("resource"))
                .map(rule -> rule.path("resource").asString());
    }

    private Chapter chapter(String type) {
        Chapter chapter = chapters.get(type);
        if (chapter == null) {
            throw Problem.notFound(
                    "type of rule here. The types are " + String.join(", ", types()));
        }
        return chapter;
    }
}
