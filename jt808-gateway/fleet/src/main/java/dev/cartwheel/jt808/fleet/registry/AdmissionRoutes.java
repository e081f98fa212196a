package dev.cartwheel.jt808.fleet.registry;

import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Violations;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile(Roles.FLEET)
@RequestMapping("/api/v1")
@Access(Role.OPERATOR)
@Tag(name = "Terminals")
final class AdmissionRoutes {
    private static final String WINDOW = "/terminal-adoption-window";
    private static final Duration LONGEST_WINDOW = Duration.ofDays(30);

    private final AdmissionMapper admissions;
    private final Clock clock;

    record WindowRequest(@Nullable Long seconds) {}

    record Window(boolean open, @Nullable Instant closesAt) {}

    AdmissionRoutes(AdmissionMapper admissions, Clock clock) {
        this.admissions = admissions;
        this.clock = clock;
    }

    @GetMapping("/terminal-refusals")
    @Operation(summary = "List who was turned away and why, latest first")
    Page<Refusal> listRefusals(PageRequest page) {
        return page.page(
                admissions.refusalsBefore(page.afterNumber(Long.MAX_VALUE), page.fetchSize()),
                Refusal::id);
    }

    @PutMapping(WINDOW)
    @Operation(
            summary = "Adopt terminals' own codes for a time",
            description =
                    "Until it closes, a provisioned terminal with no code and no bound hardware keeps the first code that it sends.")
    ResponseEntity<Window> openAdoptionWindow(@RequestBody WindowRequest body) {
        var violations = new Violations();
        long seconds = violations.number("seconds", body.seconds(), 1, LONGEST_WINDOW.toSeconds());
        violations.refuseIfAny();
        HttpStatus status = getAdoptionWindow().open() ? HttpStatus.OK : HttpStatus.CREATED;
        Instant closesAt = clock.instant().plusSeconds(seconds);
        admissions.openAdoption(closesAt);
        return ResponseEntity.status(status).body(new Window(true, closesAt));
    }

    @GetMapping(WINDOW)
    @Operation(summary = "See whether codes are being adopted")
    Window getAdoptionWindow() {
        Optional<Instant> closesAt = admissions.adoptionOpenUntil(clock.instant());
        return new Window(closesAt.isPresent(), closesAt.orElse(null));
    }

    @DeleteMapping(WINDOW)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Stop adopting codes")
    void closeAdoptionWindow() {
        admissions.closeAdoption();
    }
}
