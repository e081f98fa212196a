package dev.cartwheel.traffic.editing;

import com.alibaba.nacos.api.config.ConfigService;
import com.alibaba.nacos.api.config.listener.AbstractListener;
import com.alibaba.nacos.api.config.listener.Listener;
import com.alibaba.nacos.api.exception.NacosException;
import dev.cartwheel.traffic.rules.RuleBook;
import dev.cartwheel.web.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One service's documents in Nacos. Keeps the rule book in step with them. */
public final class Documents implements AutoCloseable {
    private static final long READ_TIMEOUT_MS = 3000;
    private static final String FORMAT = "json";

    private final Map<String, Listener> listeners = new HashMap<>();
    private final ConfigService nacos;
    private final String group;
    private final String service;

    public Documents(ConfigService nacos, String group, String service, RuleBook book)
            throws NacosException {
        this.nacos = nacos;
        this.group = group;
        this.service = service;
        for (String type : book.types()) {
            String name = rulesOf(type);
            book.override(type, read(name));
            Listener listener =
                    new AbstractListener() {
                        @Override
                        public void receiveConfigInfo(@Nullable String document) {
                            book.override(type, Objects.requireNonNullElse(document, ""));
                        }
                    };
            listeners.put(name, listener);
            nacos.addListener(name, group, listener);
        }
    }

    String rulesOf(String type) {
        return service + "-" + type + "-rules.json";
    }

    String historyOf(String type) {
        return service + "-" + type + "-history.json";
    }

    /** Empty if there is none. While Nacos is down, the client gives the copy that it last saw. */
    String read(String name) {
        try {
            return Objects.requireNonNullElse(nacos.getConfig(name, group, READ_TIMEOUT_MS), "");
        } catch (NacosException e) {
            throw new Problem(
                    503,
                    "nacos-unavailable",
                    "Nacos refused to give " + name + ": " + e.getErrMsg());
        }
    }

    /** False if Nacos did not confirm it, or if the document is no longer {@code expected}. */
    boolean replace(String name, String expected, String document) {
        try {
            return nacos.publishConfigCas(name, group, document, RuleBook.digest(expected), FORMAT);
        } catch (NacosException e) {
            return false;
        }
    }

    @Override
    public void close() {
        listeners.forEach((name, listener) -> nacos.removeListener(name, group, listener));
    }
}
