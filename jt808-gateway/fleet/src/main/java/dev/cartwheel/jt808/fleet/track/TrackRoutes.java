package dev.cartwheel.jt808.fleet.track;

import static java.util.Objects.requireNonNullElse;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.traffic.rules.Switches;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.InDatum;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.ObjectMapper;

@RestController
@Profile(Roles.FLEET)
@RequestMapping("/api/v1/terminals/{number}/positions")
@Access(Role.OPERATOR)
@Tag(name = "Tracks")
final class TrackRoutes {
    /** Later than any terminal can say. */
    private static final Instant END = Instant.parse("2200-01-01T00:00:00Z");

    private final Terminals terminals;
    private final Tracks tracks;
    private final ObjectMapper json;

    private record Span(Tracks.Cursor start, Instant end) {
        static Span of(@Nullable Instant from, @Nullable Instant to) {
            if (from != null && to != null && to.isBefore(from)) {
                throw Problem.invalid("to", "must not be before from");
            }
            return new Span(
                    Tracks.Cursor.before(clamp(requireNonNullElse(from, Instant.EPOCH))),
                    clamp(requireNonNullElse(to, END)));
        }
    }

    TrackRoutes(Terminals terminals, Tracks tracks, ObjectMapper json) {
        this.terminals = terminals;
        this.tracks = tracks;
        this.json = json;
    }

    @InDatum
    @GetMapping
    @Operation(
            summary = "List or export a terminal's positions, oldest first",
            description =
                    "Both ends are included. GeoJSON, GPX and CSV hold the whole span, unpaged.")
    Page<Position> listPositions(
            @PathVariable String number,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to,
            PageRequest page) {
        Span span = Span.of(from, to);
        Tracks.Cursor after = span.start();
        if (page.after() != null) {
            long[] key = page.afterNumbers(3);
            after =
                    new Tracks.Cursor(
                            clamp(Instant.ofEpochMilli(key[0])),
                            clamp(Instant.ofEpochMilli(key[1])),
                            key[2]);
        }
        return page.page(
                        tracks.after(
                                terminals.requireKnown(number),
                                after,
                                span.end(),
                                page.fetchSize()),
                        point ->
                                point.at().toEpochMilli()
                                        + ":"
                                        + point.deviceTime().toEpochMilli()
                                        + ":"
                                        + point.digest())
                .map(tracks::view);
    }

    /** Reads a page at a time, so a slow client holds neither memory nor a database connection. */
    @GetMapping(produces = {"application/geo+json", "application/gpx+xml", "text/csv"})
    @SentinelResource(value = Switches.EXPORTS, entryType = EntryType.IN)
    void exportPositions(
            @PathVariable String number,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to,
            @Parameter(hidden = true) @RequestHeader(HttpHeaders.ACCEPT) String accept,
            HttpServletResponse response)
            throws IOException {
        Span span = Span.of(from, to);
        String terminal = terminals.requireKnown(number);
        Export format = Export.accepted(accept);
        response.setContentType(format.mediaType);
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment()
                        .filename(terminal + "." + format.name().toLowerCase(Locale.ROOT))
                        .build()
                        .toString());
        Stream<Position> positions =
                tracks.all(terminal, span.start(), span.end()).map(tracks::view);
        format.write(terminal, positions.iterator(), json, response.getOutputStream());
    }

    private static Instant clamp(Instant time) {
        return time.isBefore(Instant.EPOCH) ? Instant.EPOCH : time.isAfter(END) ? END : time;
    }
}
