package dev.cartwheel.jt808.fleet.command;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.traffic.servlet.Hot;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile(Roles.FLEET)
@RequestMapping("/api/v1/terminals/{number}/commands")
@Access(Role.OPERATOR)
@Tag(name = "Commands")
final class CommandRoutes {
    private final Terminals terminals;
    private final Commands commands;
    private final CommandMapper mapper;

    /**
     * @param reason why it failed or timed out
     * @param reply the terminal's answer, as {@code messageId} and {@code body}
     */
    record CommandView(
            String id,
            String terminal,
            String messageId,
            @Schema(type = "object") @JsonRawValue @Nullable String body,
            @Nullable String bodyHex,
            Command.State status,
            @Nullable String reason,
            @Schema(type = "object") @JsonRawValue @Nullable String reply,
            Instant createdAt,
            Instant expiresAt,
            @Nullable Instant sentAt,
            @Nullable Instant endedAt) {

        static CommandView of(Command command) {
            return new CommandView(
                    Long.toString(command.id()),
                    command.terminal(),
                    MessageType.formatId(command.messageId()),
                    command.raw() ? null : command.body(),
                    command.raw() ? command.body() : null,
                    command.status(),
                    command.reason(),
                    command.reply(),
                    command.createdAt(),
                    command.expiresAt(),
                    command.sentAt(),
                    command.endedAt());
        }
    }

    CommandRoutes(Terminals terminals, Commands commands, CommandMapper mapper) {
        this.terminals = terminals;
        this.commands = commands;
        this.mapper = mapper;
    }

    @PostMapping(produces = MediaType.APPLICATION_JSON_VALUE)
    @Operation(
            summary = "Send a command",
            description =
                    "It is on disk when this answers, and waits there while the terminal is offline.")
    @ApiResponse(
            responseCode = "202",
            description = "Queued, now or by an earlier request with this key")
    @SentinelResource(value = "send-command", entryType = EntryType.IN)
    ResponseEntity<CommandView> sendCommand(
            @Hot @PathVariable String number,
            IdempotencyKey key,
            Prefer prefer,
            @RequestBody CommandRequest body) {
        String terminal = Terminals.numberOf(number);
        String path = "/api/v1/terminals/" + terminal + "/commands";
        Idempotent<Command> queued =
                commands.submit(terminal, RequestKey.of(key, path, body.identity()), body);
        return queued.reply(
                ResponseEntity.accepted()
                        .header(HttpHeaders.LOCATION, path + "/" + queued.value().id()),
                CommandView.of(commands.awaitEnd(queued.value(), prefer.waitFor())));
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read a command and its reply")
    CommandView getCommand(@PathVariable String number, @PathVariable String id, Prefer prefer) {
        Command command =
                mapper.find(Terminals.numberOf(number), PathIds.parse(id, "command"))
                        .orElseThrow(() -> Problem.notFound("command"));
        return CommandView.of(commands.awaitEnd(command, prefer.waitFor()));
    }

    @GetMapping
    @Operation(summary = "List a terminal's commands, newest first")
    Page<CommandView> listCommands(@PathVariable String number, PageRequest page) {
        return page.page(
                        mapper.before(
                                terminals.requireKnown(number),
                                page.afterNumber(Long.MAX_VALUE),
                                page.fetchSize()),
                        Command::id)
                .map(CommandView::of);
    }
}
