package dev.cartwheel.traffic.editing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.traffic.rules.RuleBook;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/**
 * Served by the gateway and by every service. No rule applies to these routes, so a rule can always
 * be undone. Each takes a {@link Caller}, which is how the gateway comes to check the token.
 */
@RestController
@RequestMapping(
        path = "/api/v1/admin/${spring.application.name}/traffic-rules/{type}",
        produces = MediaType.APPLICATION_JSON_VALUE)
@Access(Role.OPERATOR)
@Tag(
        name = "Traffic rules",
        description =
                "Sentinel's own JSON, by type: flow, degrade, param-flow, system, authority, shed. The gateway has the same routes under /admin/gateway, with gw-flow and gw-api-group.")
public final class RuleRoutes {
    public static final int MAX_BYTES = 64 * 1024;

    private final RuleBook book;
    private final ObjectProvider<Editor> editor;
    private final ObjectProvider<Instances> instances;

    public RuleRoutes(
            RuleBook book, ObjectProvider<Editor> editor, ObjectProvider<Instances> instances) {
        this.book = book;
        this.editor = editor;
        this.instances = instances;
    }

    @GetMapping
    @Operation(summary = "Read the rules in force, the baseline among them")
    ResponseEntity<List<JsonNode>> getTrafficRules(Caller caller, @PathVariable String type) {
        var reply = ResponseEntity.ok();
        for (String resource : book.unknownResources(type)) {
            reply.header("Unknown-Resource", URLEncoder.encode(resource, UTF_8));
        }
        return reply.body(book.inForce(type).rules());
    }

    @PutMapping(consumes = MediaType.APPLICATION_JSON_VALUE)
    @Operation(
            summary = "Replace the rules on every instance",
            description =
                    "Baseline rules that none of these replaces stay in force, so `[]` restores the baseline.",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            required = true,
                            content = @Content(schema = @Schema(implementation = Object[].class))))
    ResponseEntity<List<JsonNode>> putTrafficRules(
            Caller caller,
            @PathVariable String type,
            @RequestBody(required = false) byte @Nullable [] body) {
        if (body != null && body.length > MAX_BYTES) {
            throw Problem.tooLarge(MAX_BYTES);
        }
        String rules = body == null ? "" : new String(body, UTF_8);
        if (rules.isBlank()) {
            throw Problem.invalid("body", "is required");
        }
        Editor.required(editor).replace(type, rules, caller.subject());
        return getTrafficRules(caller, type);
    }

    @GetMapping("/instances")
    @Operation(summary = "Ask every instance which rules it has in force")
    Page<Instances.InstanceRules> listTrafficRulesByInstance(
            Caller caller, @PathVariable String type) {
        return new Page<>(Editor.required(instances).all(type), null);
    }

    @GetMapping("/history")
    @Operation(summary = "List the last 20 versions, newest first")
    Page<History.RuleVersion> listTrafficRuleVersions(Caller caller, @PathVariable String type) {
        return new Page<>(Editor.required(editor).history(type).versions(), null);
    }

    @PostMapping("/history/{version}/rollback")
    @Operation(summary = "Put an earlier version in force again")
    ResponseEntity<List<JsonNode>> rollBackTrafficRules(
            Caller caller, @PathVariable String type, @PathVariable long version) {
        Editor.required(editor).rollBack(type, version, caller.subject());
        return getTrafficRules(caller, type);
    }
}
