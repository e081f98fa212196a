package dev.cartwheel.launcher.api;

import dev.cartwheel.servers.Failure;
import java.net.http.HttpHeaders;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * What the API answered.
 *
 * @param request the method and path, for messages
 */
public record Reply(String request, int status, HttpHeaders headers, String body) {
    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /** Returns this reply, or fails with its text if it is not a 2xx. */
    public Reply successful() {
        if (isSuccess()) return this;
        throw new Failure(toString());
    }

    public Optional<String> header(String name) {
        return headers.firstValue(name);
    }

    public JsonNode json() {
        return read(JsonNode.class);
    }

    /** The {@code code} of a problem reply; empty for any other. */
    public String code() {
        return json().path("code").asString();
    }

    /** The body of a 2xx reply. */
    public <T> T as(Class<T> type) {
        return successful().read(type);
    }

    private <T> T read(Class<T> type) {
        try {
            return Api.JSON.readValue(body, type);
        } catch (JacksonException e) {
            throw new Failure(this + ", which is not a " + type.getSimpleName(), e);
        }
    }

    @Override
    public String toString() {
        return request + " was answered " + status + " " + body;
    }
}
