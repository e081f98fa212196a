package dev.cartwheel.gateway.docs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Joins the services' OpenAPI documents. A name that two use differently gets a service's prefix.
 */
final class MergedDocument {

    private static final String SCHEMAS = "/components/schemas";

    private final ObjectNode root = JsonNodeFactory.instance.objectNode();
    private final Set<String> operationIds = new HashSet<>();
    private final List<String> missing = new ArrayList<>();

    MergedDocument() {
        root.put("openapi", "3.1.0");
        root.putObject("info").put("title", "Cartwheel").put("version", "1");
        root.putArray("servers").addObject().put("url", "/");
        root.putObject("paths");
    }

    void add(String service, JsonNode document) {
        if (!document.has("paths")) {
            missing.add(service);
            root.withObjectProperty("info")
                    .put(
                            "description",
                            "Not answering, and so left out: " + String.join(", ", missing));
            return;
        }
        String prefix = StringUtils.capitalize(service.replaceFirst("-.*", ""));
        // Renaming a schema changes those that refer to it, which may then clash in their turn.
        for (var names = clashesIn(document); !names.isEmpty(); names = clashesIn(document)) {
            names.forEach(name -> rename(document, name, prefix));
        }
        for (Map.Entry<String, JsonNode> kind : document.path("components").properties()) {
            root.withObjectProperty("components")
                    .withObjectProperty(kind.getKey())
                    .setAll((ObjectNode) kind.getValue());
        }
        for (Map.Entry<String, JsonNode> path : document.path("paths").properties()) {
            if (path.getKey().startsWith("/api/v1/")) {
                path.getValue().forEach(operation -> makeIdUnique(operation, prefix));
                root.withObjectProperty("paths")
                        .withObjectProperty(path.getKey())
                        .setAll((ObjectNode) path.getValue());
            }
        }
    }

    String toJson() {
        return root.toString();
    }

    private List<String> clashesIn(JsonNode document) {
        JsonNode taken = root.at(SCHEMAS);
        return document.at(SCHEMAS).properties().stream()
                .filter(s -> taken.has(s.getKey()) && !taken.get(s.getKey()).equals(s.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static void rename(JsonNode document, String name, String prefix) {
        ObjectNode schemas = document.withObject(SCHEMAS);
        String renamed = prefix + name;
        while (schemas.has(renamed)) {
            renamed = prefix + renamed;
        }
        schemas.set(renamed, schemas.remove(name));
        for (JsonNode reference : document.findParents("$ref")) {
            if (reference.path("$ref").asString().equals("#" + SCHEMAS + "/" + name)) {
                ((ObjectNode) reference).put("$ref", "#" + SCHEMAS + "/" + renamed);
            }
        }
    }

    private void makeIdUnique(JsonNode operation, String prefix) {
        if (operation instanceof ObjectNode object && object.has("operationId")) {
            String id = object.path("operationId").asString();
            while (!operationIds.add(id)) {
                id += prefix;
            }
            object.put("operationId", id);
        }
    }
}
