package dev.cartwheel.bench;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What customers order.
 *
 * @param bodies of requests, with one unit on each line
 */
record Baskets(List<String> skus, List<String> bodies) {
    private static final int SPREAD_SKUS = 10_000;
    private static final int SPREAD_BASKETS = 50_000;
    private static final int MOST_LINES = 5;

    static Baskets hot() {
        return new Baskets(List.of("KETTLE"), List.of(body(Stream.of("KETTLE"))));
    }

    static Baskets spread() {
        var random = new SplittableRandom(1);
        List<String> skus = IntStream.range(0, SPREAD_SKUS).mapToObj(n -> "SKU-" + n).toList();
        Supplier<String> basket =
                () ->
                        body(
                                random.ints(0, SPREAD_SKUS)
                                        .distinct()
                                        .limit(1 + random.nextInt(MOST_LINES))
                                        .mapToObj(skus::get));
        return new Baskets(skus, Stream.generate(basket).limit(SPREAD_BASKETS).toList());
    }

    private static String body(Stream<String> skus) {
        return """
        {"items":[%s],"shipTo":{"name":"收件人","address":"示例市示例区示例路 1 号","phone":"13800000000"}}\
        """
                .formatted(
                        skus.map("{\"sku\":\"%s\",\"quantity\":1}"::formatted)
                                .collect(Collectors.joining(",")));
    }
}
