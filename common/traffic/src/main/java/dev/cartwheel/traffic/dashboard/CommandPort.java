package dev.cartwheel.traffic.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cartwheel.traffic.editing.Editor;
import dev.cartwheel.traffic.editing.RuleRoutes;
import dev.cartwheel.traffic.rules.RuleBook;
import dev.cartwheel.web.Problem;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Answers the dashboard. Sentinel's own command server listens on every interface, can switch all
 * checks off, and keeps an edit in one process's memory. This one knows only the commands below,
 * and an edit takes the same way as one through the API.
 */
public final class CommandPort implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(CommandPort.class);

    /** Form encoding writes a byte as up to three. */
    private static final int MAX_FORM_BYTES = 3 * RuleRoutes.MAX_BYTES;

    private final RuleBook book;
    private final ObjectProvider<Editor> editor;
    private final HttpServer server;

    public CommandPort(DashboardSettings settings, RuleBook book, ObjectProvider<Editor> editor)
            throws IOException {
        this.book = book;
        this.editor = editor;
        this.server =
                HttpServer.create(new InetSocketAddress(settings.address(), settings.port()), 0);
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", this::serve);
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            int status = 200;
            String reply;
            try {
                reply = run(exchange);
            } catch (Problem | IllegalArgumentException refusal) {
                // The dashboard does not show the reason on every page.
                log.warn(
                        "Refused the dashboard's command {}: {}",
                        exchange.getRequestURI().getRawPath(),
                        refusal.getMessage());
                status = refusal instanceof Problem problem ? problem.status() : 400;
                reply = String.valueOf(refusal.getMessage());
            }
            byte[] body = reply.getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=UTF-8");
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private String run(HttpExchange exchange) throws IOException {
        // Any web page can make the operator's browser post a form to a loopback port.
        if (exchange.getRequestHeaders().containsKey("Origin")) {
            throw new Problem(403, "forbidden", "Browsers may not use the command port");
        }
        Map<String, String> query =
                fields(Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), ""));
        byte[] body = exchange.getRequestBody().readNBytes(MAX_FORM_BYTES + 1);
        if (body.length > MAX_FORM_BYTES) {
            throw Problem.tooLarge(MAX_FORM_BYTES);
        }
        Map<String, String> form = fields(new String(body, UTF_8));
        String command = exchange.getRequestURI().getRawPath().substring(1);
        return switch (command) {
            case "metric" ->
                    Statistics.seconds(
                            Long.parseLong(field(query, "startTime")),
                            Long.parseLong(field(query, "endTime")));
            case "jsonTree" -> Statistics.tree();
            case "clusterNode" -> Statistics.resources();
            case "getRules" -> rules(field(query, "type"));
            case "getParamFlowRules" -> rules("param-flow");
            case "gateway/getRules" -> rules("gw-flow");
            case "gateway/getApiDefinitions" -> rules("gw-api-group");
            case "setRules" -> edit(field(form, "type"), form);
            case "setParamFlowRules" -> edit("param-flow", form);
            case "gateway/updateRules" -> edit("gw-flow", form);
            case "gateway/updateApiDefinitions" -> edit("gw-api-group", form);
            // The dashboard knows this answer by its first two words.
            default -> throw new IllegalArgumentException("Unknown command " + command);
        };
    }

    private String rules(String type) {
        return JsonNodeFactory.instance.arrayNode().addAll(book.inForce(type).rules()).toString();
    }

    private String edit(String type, Map<String, String> form) {
        Editor.required(editor).replace(type, field(form, "data"), "dashboard");
        return "success";
    }

    private static String field(Map<String, String> fields, String name) {
        String value = fields.getOrDefault(name, "");
        if (value.isBlank()) {
            throw Problem.invalid(name, "is required");
        }
        return value;
    }

    private static Map<String, String> fields(String encoded) {
        Map<String, String> fields = new HashMap<>();
        for (String pair : encoded.split("&", -1)) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                fields.put(
                        pair.substring(0, equals),
                        URLDecoder.decode(pair.substring(equals + 1), UTF_8));
            }
        }
        return fields;
    }
}
