package dev.cartwheel.launcher.drill;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.cartwheel.launcher.audit.Audit.Finding;
import dev.cartwheel.launcher.drill.History.Answer;
import dev.cartwheel.launcher.drill.History.Exchange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a check has found so far, and the searches that several rules share. */
final class Findings {
    private final List<Finding> all = new ArrayList<>();

    void add(String guarantee, String statement, Stream<?> offenders) {
        offenders
                .map(it -> new Finding(guarantee, statement, it.toString()))
                .distinct()
                .forEach(all::add);
    }

    List<Finding> all() {
        return all;
    }

    /** Pairs within a group whose answers clash, the second sent after the first was answered. */
    static Stream<List<Exchange>> contradictions(
            Collection<List<Exchange>> groups, BiPredicate<Answer, Answer> clash) {
        List<List<Exchange>> pairs = new ArrayList<>();
        for (List<Exchange> group : groups) {
            for (Exchange first : group) {
                for (Exchange second : group) {
                    if (first.answeredAt() < second.sentAt()
                            && clash.test(first.answer(), second.answer())) {
                        pairs.add(List.of(first, second));
                    }
                }
            }
        }
        return pairs.stream();
    }

    static <T> Stream<String> notOnce(Stream<T> promised, List<T> stored) {
        Map<T, Long> counts = stored.stream().collect(groupingBy(it -> it, counting()));
        return promised.filter(it -> counts.getOrDefault(it, 0L) != 1)
                .map(it -> it + " is stored " + counts.getOrDefault(it, 0L) + " times");
    }

    static <T> Stream<List<T>> sharing(Stream<T> items, Function<T, Object> property) {
        return grouped(items, property).stream().filter(group -> group.size() > 1);
    }

    static <T> Collection<List<T>> grouped(Stream<T> items, Function<T, Object> property) {
        return items.collect(groupingBy(property)).values();
    }
}
