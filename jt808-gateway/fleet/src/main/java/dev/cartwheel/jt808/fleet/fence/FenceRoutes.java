package dev.cartwheel.jt808.fleet.fence;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cartwheel.auth.Role;
import dev.cartwheel.events.Geofence;
import dev.cartwheel.events.GeofenceEvent;
import dev.cartwheel.events.Overspeed;
import dev.cartwheel.events.Skus;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.InDatum;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile(Roles.FLEET)
@RequestMapping("/api/v1")
@Access(Role.OPERATOR)
@Tag(name = "Geofences")
final class FenceRoutes {
    private final Fences fences;
    private final FenceMapper rows;
    private final WatchMapper history;

    record GeofenceView(String id, @JsonUnwrapped Definition definition, Instant updatedAt) {
        static GeofenceView of(FenceRow row) {
            return new GeofenceView(row.id(), requireNonNull(row.definition()), row.updatedAt());
        }
    }

    FenceRoutes(Fences fences, FenceMapper rows, WatchMapper history) {
        this.fences = fences;
        this.rows = rows;
        this.history = history;
    }

    @PutMapping("/geofences/{id}")
    @Operation(
            summary = "Create or replace a geofence",
            description = "It is in force on every instance once this returns.")
    ResponseEntity<GeofenceView> putGeofence(@PathVariable String id, @RequestBody Geofence body) {
        if (!Skus.isValid(id)) {
            throw Problem.invalid("id", Skus.RULE);
        }
        Fences.Changed changed = fences.change(new Fences.Change(id, null, Definition.check(body)));
        return ResponseEntity.status(changed.existed() ? HttpStatus.OK : HttpStatus.CREATED)
                .body(GeofenceView.of(changed.row()));
    }

    @InDatum
    @GetMapping("/geofences/{id}")
    @Operation(summary = "Read a geofence")
    GeofenceView getGeofence(@PathVariable String id) {
        return rows.find(List.of(id)).stream()
                .filter(row -> row.definition() != null && row.id().equals(id))
                .findFirst()
                .map(GeofenceView::of)
                .orElseThrow(() -> Problem.notFound("geofence"));
    }

    @InDatum
    @GetMapping("/geofences")
    @Operation(
            summary = "List geofences by id",
            description = "With a terminal, those for it alone.")
    Page<GeofenceView> listGeofences(
            @RequestParam(required = false) @Nullable String terminal, PageRequest page) {
        return page.page(
                        rows.after(
                                Objects.requireNonNullElse(page.after(), ""),
                                numberIn(terminal),
                                page.fetchSize()),
                        FenceRow::id)
                .map(GeofenceView::of);
    }

    @DeleteMapping("/geofences/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(
            summary = "Delete a geofence",
            description = "Its events stay, and no vehicle is said to leave it.")
    void deleteGeofence(@PathVariable String id) {
        if (!fences.change(new Fences.Change(id, null, null)).existed()) {
            throw Problem.notFound("geofence");
        }
    }

    @InDatum
    @GetMapping("/geofence-events")
    @Operation(summary = "List crossings, the latest recorded first")
    Page<GeofenceEvent> listGeofenceEvents(
            @RequestParam(required = false) @Nullable String geofence,
            @RequestParam(required = false) @Nullable String terminal,
            PageRequest page) {
        return page.page(
                history.crossings(
                        geofence,
                        numberIn(terminal),
                        page.afterNumber(Long.MAX_VALUE),
                        page.fetchSize()),
                GeofenceEvent::id);
    }

    @InDatum
    @GetMapping("/overspeeds")
    @Operation(summary = "List spells of overspeed, newest first")
    Page<Overspeed> listOverspeeds(
            @RequestParam(required = false) @Nullable String terminal, PageRequest page) {
        return page.page(
                history.spells(
                        numberIn(terminal), page.afterNumber(Long.MAX_VALUE), page.fetchSize()),
                Overspeed::id);
    }

    private static @Nullable String numberIn(@Nullable String filter) {
        var violations = new Violations();
        String number = filter == null ? null : Terminals.check(violations, "terminal", filter);
        violations.refuseIfAny();
        return number;
    }
}
