package dev.cartwheel.jt808.fleet.terminal;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.command.Commands;
import dev.cartwheel.jt808.fleet.registry.Calibration;
import dev.cartwheel.jt808.fleet.registry.Terminal;
import dev.cartwheel.jt808.fleet.registry.TerminalFile;
import dev.cartwheel.jt808.fleet.registry.TerminalRequest;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.jt808.fleet.track.Position;
import dev.cartwheel.jt808.fleet.track.Tracks;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.traffic.servlet.Hot;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.CsvImports;
import dev.cartwheel.web.servlet.InDatum;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile(Roles.FLEET)
@RequestMapping("/api/v1/terminals")
@Access(Role.OPERATOR)
@Tag(name = "Terminals")
final class TerminalRoutes {
    private final Terminals terminals;
    private final Tracks tracks;
    private final Commands commands;
    private final CsvImports imports;

    /**
     * @param position the latest that has a fix
     * @param peer the network address of its latest session
     */
    record TerminalView(
            String number,
            String plate,
            boolean online,
            @Nullable Instant lastSeenAt,
            @Nullable Position position,
            String timeZone,
            String datum,
            boolean hasCode,
            @Nullable String version,
            Terminal.@Nullable Hardware hardware,
            @Nullable String peer) {

        static TerminalView of(Terminal terminal, Tracks.@Nullable Latest latest) {
            Calibration calibration = terminal.calibration();
            Version edition = terminal.edition();
            Instant seen = terminal.connectedAt();
            if (latest != null && (seen == null || latest.seenAt().isAfter(seen))) {
                seen = latest.seenAt();
            }
            return new TerminalView(
                    terminal.number(),
                    terminal.plate(),
                    terminal.isOnline(),
                    seen,
                    latest == null ? null : latest.position(),
                    calibration.timeZone().getId(),
                    calibration.datum().label(),
                    terminal.hasCode(),
                    edition == null ? null : edition.toString(),
                    terminal.hardware(),
                    terminal.peer());
        }
    }

    TerminalRoutes(Terminals terminals, Tracks tracks, Commands commands, CsvImports imports) {
        this.terminals = terminals;
        this.tracks = tracks;
        this.commands = commands;
        this.imports = imports;
    }

    @PutMapping("/{number}")
    @Operation(
            summary = "Provision a terminal",
            description =
                    "Only provisioned terminals can register. Leaving out authCode keeps the present code.")
    ResponseEntity<TerminalView> putTerminal(
            @PathVariable String number, @RequestBody TerminalRequest body) {
        Terminals.Provisioned stored = terminals.put(number, body);
        return ResponseEntity.status(stored.created() ? HttpStatus.CREATED : HttpStatus.OK)
                .body(view(stored.terminal()));
    }

    @PostMapping("/import")
    @Operation(
            summary = "Provision many terminals, all or none",
            description = "Columns: number, plate, and optionally authCode, timeZone and datum.",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            required = true,
                            content = @Content(mediaType = "text/csv")))
    CsvImports.Imported importTerminals(HttpServletRequest request) {
        return imports.run(request, TerminalFile.TABLE, terminals::putAll);
    }

    @InDatum
    @GetMapping("/{number}")
    @Operation(summary = "Read a terminal")
    @SentinelResource(value = "read-terminal", entryType = EntryType.IN)
    TerminalView getTerminal(@Hot @PathVariable String number) {
        return view(terminals.require(number));
    }

    @InDatum
    @GetMapping
    @Operation(summary = "List terminals by number")
    Page<TerminalView> listTerminals(
            @RequestParam(required = false) @Nullable Boolean online, PageRequest page) {
        Page<Terminal> found = terminals.list(online, page);
        Map<String, Tracks.Latest> latest =
                tracks.latest(found.items().stream().map(Terminal::number).toList());
        return found.map(terminal -> TerminalView.of(terminal, latest.get(terminal.number())));
    }

    @DeleteMapping("/{number}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(
            summary = "Retire a terminal",
            description =
                    "It is disconnected and its open commands fail. Its track stays readable.")
    void retireTerminal(@PathVariable String number) {
        // Commands first: if the second step fails, repeating the request still finds the terminal.
        commands.failOpen(terminals.require(number).number(), "retired");
        terminals.retire(number);
    }

    @DeleteMapping("/{number}/binding")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(
            summary = "Let other hardware register",
            description = "The present hardware is disconnected and its code stops working.")
    void resetBinding(@PathVariable String number) {
        terminals.unbind(number);
    }

    private TerminalView view(Terminal terminal) {
        return TerminalView.of(
                terminal, tracks.latest(List.of(terminal.number())).get(terminal.number()));
    }
}
