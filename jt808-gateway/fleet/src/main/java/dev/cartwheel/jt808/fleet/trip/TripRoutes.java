package dev.cartwheel.jt808.fleet.trip;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.jt808.fleet.track.Tracks;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.InDatum;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile(Roles.FLEET)
@RequestMapping("/api/v1/terminals/{number}")
@Access(Role.OPERATOR)
@Tag(name = "Tracks")
final class TripRoutes {
    private static final int USUAL_DAYS = 7;
    private static final int POSITIONS_A_PAGE = 100_000;

    private final Terminals terminals;
    private final Tracks tracks;
    private final Clock clock;

    record Day(LocalDate date, long distanceM, long drivingSeconds, double maxSpeedKmh, int trips) {
        static Day of(LocalDate date, List<Trip> trips) {
            return new Day(
                    date,
                    trips.stream().mapToLong(Trip::distanceM).sum(),
                    trips.stream().mapToLong(Trip::drivingSeconds).sum(),
                    trips.stream().mapToDouble(Trip::maxSpeedKmh).max().orElse(0),
                    trips.size());
        }
    }

    private record Vehicle(String terminal, ZoneId zone) {}

    TripRoutes(Terminals terminals, Tracks tracks, Clock clock) {
        this.terminals = terminals;
        this.tracks = tracks;
        this.clock = clock;
    }

    @GetMapping("/days")
    @Operation(
            summary = "List a terminal's distance for each day, oldest first",
            description =
                    "Dates are of its time zone, and both ends are included; by default the last seven.")
    Page<Day> listDays(
            @PathVariable String number,
            @RequestParam(required = false) @Nullable String from,
            @RequestParam(required = false) @Nullable String to,
            PageRequest page) {
        Vehicle vehicle = vehicle(number);
        LocalDate last = date("to", to, today(vehicle));
        LocalDate first = date("from", from, last.minusDays(USUAL_DAYS - 1));
        if (last.isBefore(first)) {
            throw Problem.invalid("to", "must not be before from");
        }
        LocalDate date =
                page.after() == null ? first : date("cursor", page.after(), first).plusDays(1);
        List<Day> days = new ArrayList<>();
        for (int read = 0; !date.isAfter(last); date = date.plusDays(1)) {
            if (days.size() == page.limit() || read >= POSITIONS_A_PAGE) {
                return Page.continuing(days, days.getLast().date());
            }
            Logbook logbook = logbook(vehicle, date);
            days.add(Day.of(date, logbook.close()));
            read += logbook.positionsRead();
        }
        return new Page<>(days, null);
    }

    @InDatum
    @GetMapping("/trips")
    @Operation(
            summary = "List a terminal's trips of one day, oldest first",
            description = "By default today, in its time zone.")
    Page<Trip> listTrips(
            @PathVariable String number,
            @RequestParam(required = false) @Nullable String date,
            PageRequest page) {
        Vehicle vehicle = vehicle(number);
        long after = page.afterNumber(Long.MIN_VALUE);
        return page.page(
                logbook(vehicle, date("date", date, today(vehicle))).close().stream()
                        .filter(trip -> trip.start().time().toEpochMilli() > after)
                        .toList(),
                trip -> trip.start().time().toEpochMilli());
    }

    private Logbook logbook(Vehicle vehicle, LocalDate date) {
        Instant opens = date.atStartOfDay(vehicle.zone()).toInstant();
        Instant closes = date.plusDays(1).atStartOfDay(vehicle.zone()).toInstant();
        var logbook = new Logbook(opens);
        tracks.sightings(vehicle.terminal(), opens.minus(Logbook.REST), closes.minusMillis(1))
                .forEach(logbook::add);
        return logbook;
    }

    private Vehicle vehicle(String number) {
        String terminal = terminals.requireKnown(number);
        return new Vehicle(
                terminal,
                requireNonNull(terminals.calibrations(List.of(terminal)).get(terminal)).timeZone());
    }

    private LocalDate today(Vehicle vehicle) {
        return LocalDate.ofInstant(clock.instant(), vehicle.zone());
    }

    /** Terminals write the year in two digits. */
    private static LocalDate date(String field, @Nullable String text, LocalDate ifAbsent) {
        Problem refusal = Problem.invalid(field, "must be a date from 2000-01-01 to 2099-12-31");
        try {
            LocalDate date = text == null ? ifAbsent : LocalDate.parse(text);
            if (text == null || date.getYear() / 100 == 20) {
                return date;
            }
        } catch (DateTimeParseException e) {
            throw refusal;
        }
        throw refusal;
    }
}
