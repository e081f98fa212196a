package dev.cartwheel.release;

import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Nacos;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Gives each port of each container one of 127.0.0.1, and rewrites addresses to match. */
final class Network {
    private static final Pattern ADDRESS =
            Pattern.compile(
                    "(?<![\\w-])(mysql|redis|nacos|kafka-\\d|sentinel-dashboard|gateway|[a-z]+-service|jt808-gateway|0\\.0\\.0\\.0|127\\.0\\.0\\.1):(\\d+)");

    private final Map<String, Integer> ports =
            new HashMap<>(Map.of("nacos:8848", Nacos.freePort()));

    int port(String container, int port) {
        return ports.computeIfAbsent(container + ":" + port, _ -> Loopback.freePort());
    }

    /** A text as one container means it. */
    String translate(String container, String text) {
        return ADDRESS.matcher(text)
                .replaceAll(found -> {
                    String host = found.group(1).contains(".") ? container : found.group(1);
                    return Loopback.HOST + ":" + port(host, Integer.parseInt(found.group(2)));
                });
    }

    Map<String, String> translate(String container, Map<String, String> environment) {
        var local = new HashMap<String, String>();
        environment.forEach((name, value) -> {
            if (name.endsWith("_HOST") || value.matches("[\\d.]{7,15}(/\\d+)?")) {
                local.put(name, Loopback.HOST);
            } else if (name.matches(".*_PORTS?")) {
                String host = environment.getOrDefault(name.replace("_PORT", "_HOST"), container);
                local.put(name, "" + port(host, Integer.parseInt(value)));
            } else {
                local.put(name, translate(container, value));
            }
        });
        return local;
    }
}
