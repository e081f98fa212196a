package dev.cartwheel.orders.sale;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.auth.Role;
import dev.cartwheel.events.Holding;
import dev.cartwheel.events.Skus;
import dev.cartwheel.orders.catalog.Catalog;
import dev.cartwheel.orders.catalog.Sku;
import dev.cartwheel.orders.order.OrderSettings;
import dev.cartwheel.orders.order.Status;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.SalePage;
import dev.cartwheel.web.TraceContext;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.Public;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.ObjectMapper;

@RestController
@Access(Role.OPERATOR)
@Tag(name = "Flash sales")
final class SaleRoutes {
    private static final String PATH = "/api/v1/sales";

    private final Schedule schedule;
    private final Sales sales;
    private final SaleMapper mapper;
    private final Tallies tallies;
    private final Catalog catalog;
    private final OrderSettings settings;
    private final ObjectMapper json;
    private final Clock clock;

    /**
     * @param winners orders accepted, whatever became of them
     * @param refusals by the problem's code
     */
    record SaleReport(
            String id,
            Sale.SaleStatus status,
            int quantity,
            long unitsTaken,
            long tickets,
            long winners,
            long paid,
            Map<String, Long> orders,
            Map<String, Long> refusals) {}

    SaleRoutes(
            Schedule schedule,
            Sales sales,
            SaleMapper mapper,
            Tallies tallies,
            Catalog catalog,
            OrderSettings settings,
            ObjectMapper json,
            Clock clock) {
        this.schedule = schedule;
        this.sales = sales;
        this.mapper = mapper;
        this.tallies = tallies;
        this.catalog = catalog;
        this.settings = settings;
        this.json = json;
        this.clock = clock;
    }

    @PutMapping(PATH + "/{id}")
    @Operation(
            summary = "Schedule a sale, or edit one that has not opened",
            description =
                    "It is PREPARING until its quantity is earmarked, or REFUSED if stock is short.")
    @ApiResponse(responseCode = "200", description = "Edited")
    @ApiResponse(responseCode = "201", description = "Scheduled")
    ResponseEntity<SaleView> putSale(
            @PathVariable String id, TraceContext trace, @RequestBody TermsRequest body) {
        Terms terms = body.check(id, settings);
        if (!Skus.isValid(terms.sku())
                || catalog.findFresh(List.of(terms.sku())).values().stream()
                        .noneMatch(Sku::active)) {
            throw Problem.ofField(
                    422, "unknown-sku", "sku", "is not an active SKU of the catalogue");
        }
        return ResponseEntity.status(
                        schedule.put(id, terms, trace) ? HttpStatus.CREATED : HttpStatus.OK)
                .body(getSale(id));
    }

    @PostMapping(PATH + "/{id}/ending")
    @Operation(
            summary = "End a sale now",
            description =
                    "Its orders stand, and what is left returns to ordinary stock. Repeatable.")
    SaleView endSale(@PathVariable String id, TraceContext trace) {
        schedule.end(sales.get(id).id(), trace);
        return getSale(id);
    }

    @Public
    @GetMapping(PATH + "/{id}")
    @Operation(
            summary = "Read a sale",
            description =
                    "The gateway serves it from memory, with an ETag, cacheable for a second.")
    SaleView getSale(@PathVariable String id) {
        return SaleView.of(sales.get(id), clock.instant());
    }

    @Public
    @GetMapping(PATH)
    @Operation(summary = "List sales by id")
    Page<SaleView> listSales(PageRequest page) {
        Instant now = clock.instant();
        return page.page(
                        mapper.after(requireNonNullElse(page.after(), ""), page.fetchSize()),
                        Sale::id)
                .map(sale -> SaleView.of(sale, now));
    }

    @GetMapping(PATH + "/{id}/report")
    @Operation(
            summary = "Watch a sale",
            description = "Orders are exact; tickets and refusals are up to two seconds behind.")
    SaleReport reportSale(@PathVariable String id) {
        Sale sale = sales.get(id);
        Map<String, Long> orders = byName(mapper.ordersByStatus(id));
        Map<String, Long> refusals = byName(mapper.tallies(id));
        long tickets = requireNonNullElse(refusals.remove(Tallies.TICKETS), 0L);
        long winners = orders.values().stream().mapToLong(Long::longValue).sum();
        long paid =
                orders.entrySet().stream()
                        .filter(count -> Status.valueOf(count.getKey()).wants() == Holding.SOLD)
                        .mapToLong(Map.Entry::getValue)
                        .sum();
        return new SaleReport(
                id,
                sale.statusAt(clock.instant()),
                sale.terms().quantity(),
                sale.unitsTaken(),
                tickets,
                winners,
                paid,
                orders,
                refusals);
    }

    @Hidden
    @Public
    @GetMapping(SalePage.INTERNAL_PATH + "{id}")
    SalePage pageForGateway(
            @PathVariable String id, @RequestParam(SalePage.TURNED_AWAY) long turnedAway) {
        Sale sale = sales.find(id).orElse(null);
        if (sale == null) {
            return new SalePage(null, false);
        }
        if (turnedAway > 0) {
            tallies.add(sale, SalePage.soldOutProblem().code(), turnedAway);
        }
        SaleView view = SaleView.of(sale, clock.instant());
        return new SalePage(
                json.writeValueAsString(view), view.status() == Sale.SaleStatus.SOLD_OUT);
    }

    private static Map<String, Long> byName(List<SaleMapper.Tally> tallies) {
        return tallies.stream()
                .collect(
                        Collectors.toMap(
                                SaleMapper.Tally::name,
                                SaleMapper.Tally::n,
                                Long::sum,
                                TreeMap::new));
    }
}
