package dev.cartwheel.jt808.fleet.alarm;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.InDatum;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile(Roles.FLEET)
@RequestMapping("/api/v1")
@Access(Role.OPERATOR)
@Tag(name = "Alarms")
final class AlarmRoutes {
    private final Terminals terminals;
    private final Alarms alarms;
    private final AlarmMapper mapper;

    AlarmRoutes(Terminals terminals, Alarms alarms, AlarmMapper mapper) {
        this.terminals = terminals;
        this.alarms = alarms;
        this.mapper = mapper;
    }

    @InDatum
    @GetMapping("/terminal-alarms")
    @Operation(summary = "List the fleet's alarms, newest first")
    Page<RaisedAlarm> listFleetAlarms(
            @RequestParam(required = false) @Nullable Boolean acknowledged, PageRequest page) {
        return list(null, acknowledged, page);
    }

    @InDatum
    @GetMapping("/terminals/{number}/alarms")
    @Operation(summary = "List a terminal's alarms, newest first")
    Page<RaisedAlarm> listAlarms(
            @PathVariable String number,
            @RequestParam(required = false) @Nullable Boolean acknowledged,
            PageRequest page) {
        return list(terminals.requireKnown(number), acknowledged, page);
    }

    @PostMapping("/terminals/{number}/alarms/{id}/acknowledgement")
    @Operation(
            summary = "Acknowledge an alarm",
            description =
                    "Repeatable. Queues a 0x8203 for an alarm that the terminal holds until it is confirmed.")
    RaisedAlarm acknowledgeAlarm(
            Caller caller, @PathVariable String number, @PathVariable String id) {
        return alarms.acknowledge(
                Terminals.numberOf(number), PathIds.parse(id, "alarm"), caller.subject());
    }

    private Page<RaisedAlarm> list(
            @Nullable String terminal, @Nullable Boolean acknowledged, PageRequest page) {
        return page.page(
                mapper.before(
                        terminal, acknowledged, page.afterNumber(Long.MAX_VALUE), page.fetchSize()),
                RaisedAlarm::id);
    }
}
