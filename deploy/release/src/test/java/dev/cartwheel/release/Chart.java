package dev.cartwheel.release;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Command;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** What the Helm chart makes of the example's values and some more. */
record Chart(List<JsonNode> objects) {
    static Chart with(String... settings) throws IOException {
        return new Chart(
                new YAMLMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(helm("template", settings).success())
                        .readAll());
    }

    static Outcome helm(String verb, String... settings) throws IOException {
        Path directory = Checkout.root().resolve("deploy/helm");
        Command helm =
                Tools.fromConda("helm", "kubernetes-helm")
                        .with(verb, directory.resolve("cartwheel").toString())
                        .with("-f", directory.resolve("example-values.yaml").toString());
        for (String setting : settings) helm = helm.with("--set", setting);
        return Outcome.of(helm);
    }

    /** The objects of a kind, by the service that each is for. */
    Map<String, JsonNode> specs(String kind) {
        var specs = new HashMap<String, JsonNode>();
        for (JsonNode object : objects) {
            if (object.path("kind").asString().equals(kind)) {
                specs.put(
                        object.at("/metadata/labels/app.kubernetes.io~1component").asString(),
                        object.required("spec"));
            }
        }
        return specs;
    }

    JsonNode container(String service) {
        return specs("Deployment").get(service).requiredAt("/template/spec/containers/0");
    }

    /** As the kubelet would resolve it. */
    Map<String, String> environment(String service, Map<String, String> secret) {
        var environment = new HashMap<String, String>();
        for (JsonNode entry : container(service).required("env")) {
            String value;
            if (entry.has("value")) {
                value = entry.get("value").stringValue();
            } else if (entry.at("/valueFrom/fieldRef/fieldPath")
                    .asString()
                    .equals("status.podIP")) {
                value = Loopback.HOST;
            } else {
                value = secret.get(entry.requiredAt("/valueFrom/secretKeyRef/key").asString());
            }
            environment.put(entry.get("name").asString(), requireNonNull(value, entry::toString));
        }
        return environment;
    }
}
