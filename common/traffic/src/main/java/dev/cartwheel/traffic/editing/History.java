package dev.cartwheel.traffic.editing;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cartwheel.web.Problem;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/**
 * The latest versions of one list of overrides.
 *
 * @param versions newest first
 */
record History(List<RuleVersion> versions) {
    private static final Logger log = LoggerFactory.getLogger(History.class);
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int KEPT = 20;

    /**
     * @param at absent where the change was not made through Cartwheel
     * @param by an operator, {@code dashboard}, {@code nacos} or {@code baseline}
     * @param rules the overrides, without the baseline
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record RuleVersion(long version, @Nullable String at, String by, List<JsonNode> rules) {}

    static History parse(String document) {
        try {
            History stored = document.isBlank() ? null : JSON.readValue(document, History.class);
            if (stored != null && !stored.versions().isEmpty()) {
                return stored;
            }
        } catch (JacksonException e) {
            log.warn(
                    "Starting a new history, as the one in Nacos is malformed: {}",
                    e.getOriginalMessage());
        }
        return new History(List.of(new RuleVersion(0, null, "baseline", List.of())));
    }

    History {
        versions = List.copyOf(versions);
    }

    /** Adds a version unless the rules are the latest already. */
    History with(List<JsonNode> rules, String by, @Nullable Instant at) {
        RuleVersion latest = versions.getFirst();
        // As text, since a number that was written as a long may be read back as an int.
        if (latest.rules().toString().equals(rules.toString())) {
            return this;
        }
        var added =
                new RuleVersion(latest.version() + 1, at == null ? null : at.toString(), by, rules);
        return new History(Stream.concat(Stream.of(added), versions.stream()).limit(KEPT).toList());
    }

    RuleVersion find(long version) {
        return versions.stream()
                .filter(each -> each.version() == version)
                .findFirst()
                .orElseThrow(() -> Problem.notFound("version among the last " + KEPT));
    }

    String toJson() {
        return JSON.valueToTree(this).toString();
    }
}
