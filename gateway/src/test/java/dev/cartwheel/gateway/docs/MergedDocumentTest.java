package dev.cartwheel.gateway.docs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class MergedDocumentTest {

    private static final ObjectMapper JSON = new ObjectMapper();

    private static final String DOCUMENT =
            """
            {"paths": {"/api/v1/%s": {"get": {"operationId": "list", "schema": {"$ref": "#/components/schemas/Page"}}}},
             "components": {"schemas": {
               "Page": {"items": {"$ref": "#/components/schemas/Item"}},
               "Item": {"type": "%s"},
               "Problem": {"type": "object"}}}}
            """;

    @Test
    void aNameThatTwoServicesUseDifferentlyKeepsBothMeanings() throws Exception {
        var merged = new MergedDocument();
        merged.add("order-service", JSON.readTree(DOCUMENT.formatted("orders", "string")));
        merged.add("inventory-service", JSON.readTree(DOCUMENT.formatted("stock", "integer")));
        JsonNode api = JSON.readTree(merged.toJson());

        assertThat(itemType(api, "orders")).isEqualTo("string");
        assertThat(itemType(api, "stock")).isEqualTo("integer");
        assertThat(api.at("/components/schemas").propertyNames())
                .containsExactlyInAnyOrder(
                        "Page", "Item", "Problem", "InventoryPage", "InventoryItem");
        assertThat(api.findValuesAsString("operationId")).hasSize(2).doesNotHaveDuplicates();
    }

    private static String itemType(JsonNode api, String resource) {
        JsonNode page = follow(api, api.path("paths").path("/api/v1/" + resource));
        return follow(api, page).path("type").asString();
    }

    private static JsonNode follow(JsonNode api, JsonNode holder) {
        return api.at(holder.findValue("$ref").asString().substring(1));
    }
}
