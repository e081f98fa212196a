package dev.cartwheel.release;

import dev.cartwheel.servers.AtExit;
import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The Compose files as Compose itself resolves them, with new secrets. */
record ComposeFile(JsonNode model, Path secrets) {
    static final Path DIRECTORY = Checkout.root().resolve("deploy/compose");

    static ComposeFile withNewSecrets() throws IOException {
        Path secrets = AtExit.temporaryDirectory("secrets").resolve("env");
        generate(secrets).success();
        // Compose prints a dollar sign as the file spells it, not as a container gets it.
        return new ComposeFile(
                new ObjectMapper().readTree(config(secrets).success().replace("$$", "$")), secrets);
    }

    static Outcome generate(Path secrets) throws IOException {
        return Outcome.of(
                Command.of(DIRECTORY.resolve("generate-secrets").toString(), secrets.toString()));
    }

    static Outcome config(Path secrets) throws IOException {
        return Outcome.of(
                Tools.fromConda("docker-compose", "docker-compose")
                        .with("-f", DIRECTORY.resolve("compose.yaml").toString())
                        .with("--env-file", secrets.toString(), "config", "--format", "json"));
    }

    static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }

    JsonNode service(String name) {
        return model.required("services").required(name);
    }

    List<String> services() {
        return model.required("services").propertyStream().map(Map.Entry::getKey).toList();
    }

    Map<String, String> environment(String service) {
        var environment = new HashMap<String, String>();
        service(service)
                .path("environment")
                .forEachEntry((name, value) -> environment.put(name, value.asString()));
        return environment;
    }

    String content(String config) {
        return model.required("configs").required(config).required("content").asString();
    }
}
