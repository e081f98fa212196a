package dev.cartwheel.jt808.fleet.track;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.runtime.observe.AskedGauge;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.servlet.Access;
import io.micrometer.core.instrument.MeterRegistry;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The whole fleet at a glance, cheap enough to ask for every two seconds. */
@RestController
@Profile(Roles.FLEET)
@RequestMapping("/api/v1")
@Access(Role.OPERATOR)
@Tag(name = "Live figures")
final class FleetRoutes {
    private static final int PAGE = 10_000;

    private final FleetMapper mapper;
    private final Protocol protocol;

    /** An array in JSON, which is under half the size. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @Schema(
            type = "array",
            description = "number, plate, online, alarm, latitude, longitude, heading, speedKmh")
    record Pin(
            String number,
            String plate,
            boolean online,
            long alarm,
            @Nullable Double latitude,
            @Nullable Double longitude,
            int heading,
            double speedKmh) {}

    FleetRoutes(FleetMapper mapper, Protocol protocol, MeterRegistry metrics) {
        this.mapper = mapper;
        this.protocol = protocol;
        AskedGauge.builder("cartwheel.terminal.online", () -> mapper.counts().online())
                .description("Authenticated terminals, over all instances")
                .register(metrics);
    }

    @GetMapping("/terminal-positions")
    @Operation(
            summary = "List where every terminal is, 10,000 to a page",
            description = "The coordinates are null until a terminal has had a fix.")
    Page<Pin> listPins(@RequestParam(required = false) @Nullable String cursor) {
        var page = new PageRequest(PageRequest.parse(cursor, null).after(), PAGE);
        return page.page(
                        mapper.after(
                                Objects.requireNonNullElse(page.after(), ""), page.fetchSize()),
                        FleetMapper.Latest::number)
                .map(this::pin);
    }

    @GetMapping("/terminal-counts")
    @Operation(summary = "Count the terminals, and those online")
    FleetMapper.TerminalCounts countTerminals() {
        return mapper.counts();
    }

    private Pin pin(FleetMapper.Latest latest) {
        Head.Fix fix = latest.fix();
        if (fix == null) {
            return new Pin(
                    latest.number(),
                    latest.plate(),
                    latest.online(),
                    latest.alarm(),
                    null,
                    null,
                    0,
                    0);
        }
        Point point = fix.point();
        Location location = point.location(protocol);
        return new Pin(
                latest.number(),
                latest.plate(),
                latest.online(),
                latest.alarm(),
                point.latitude(),
                point.longitude(),
                location.heading(),
                location.speedKmh());
    }
}
