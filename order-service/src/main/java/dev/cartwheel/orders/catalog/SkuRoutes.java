package dev.cartwheel.orders.catalog;

import static java.util.Objects.requireNonNullElse;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cartwheel.auth.Role;
import dev.cartwheel.events.Skus;
import dev.cartwheel.orders.money.Money;
import dev.cartwheel.orders.money.MoneyInput;
import dev.cartwheel.traffic.servlet.Hot;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import dev.cartwheel.web.csv.DecimalMark;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.CsvImports;
import dev.cartwheel.web.servlet.Public;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/skus")
@Tag(name = "Catalogue")
final class SkuRoutes {
    private final Catalog catalog;
    private final Availability availability;
    private final CsvImports imports;

    record SkuRequest(@Nullable String name, @Nullable MoneyInput price, @Nullable Boolean active) {
        Sku toSku(String sku) {
            var violations = new Violations();
            if (!Skus.isValid(sku)) {
                violations.add("sku", Skus.RULE);
            }
            String checkedName = violations.text("name", name, Sku.LONGEST_NAME);
            Money checkedPrice = MoneyInput.check(violations, "price", price, 0);
            violations.refuseIfAny();
            return new Sku(
                    sku,
                    checkedName,
                    checkedPrice.amount(),
                    checkedPrice.currency(),
                    active == null || active);
        }
    }

    /**
     * @param available null when inventory-service cannot say
     */
    record SkuView(
            String sku,
            String name,
            Money price,
            boolean active,
            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Long available) {}

    SkuRoutes(Catalog catalog, Availability availability, CsvImports imports) {
        this.catalog = catalog;
        this.availability = availability;
        this.imports = imports;
    }

    @PutMapping("/{sku}")
    @Access(Role.OPERATOR)
    @Operation(summary = "Create or replace a SKU")
    @ApiResponse(responseCode = "200", description = "Replaced")
    @ApiResponse(responseCode = "201", description = "Created")
    ResponseEntity<SkuView> putSku(@PathVariable String sku, @RequestBody SkuRequest body) {
        Sku saved = body.toSku(sku);
        HttpStatus status = catalog.save(saved) ? HttpStatus.CREATED : HttpStatus.OK;
        return ResponseEntity.status(status).body(view(saved, availability.ask(List.of(sku))));
    }

    @PostMapping("/import")
    @Access(Role.OPERATOR)
    @Operation(
            summary = "Create or replace many SKUs, all or none",
            description =
                    "Columns: sku, name, price in major units, currency, and optionally active.",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            required = true,
                            content = @Content(mediaType = "text/csv")))
    CsvImports.Imported importSkus(
            HttpServletRequest request,
            @Parameter(
                            description =
                                    "`point` or `comma`: the decimal mark, for prices such as 1.234.")
                    @RequestParam(required = false)
                    @Nullable String decimal) {
        return imports.run(request, SkuFile.table(DecimalMark.parse(decimal)), catalog::saveAll);
    }

    @GetMapping("/{sku}")
    @Public
    @Operation(summary = "Read a SKU")
    @SentinelResource(value = "read-sku", entryType = EntryType.IN)
    SkuView getSku(@Hot @PathVariable String sku) {
        Sku found = Skus.isValid(sku) ? catalog.find(List.of(sku)).get(sku) : null;
        if (found == null) {
            throw Problem.notFound("SKU");
        }
        return view(found, availability.of(List.of(sku)));
    }

    @GetMapping
    @Public
    @Operation(summary = "List SKUs")
    Page<SkuView> listSkus(PageRequest request) {
        Page<Sku> page =
                request.page(
                        catalog.listAfter(
                                requireNonNullElse(request.after(), ""), request.fetchSize()),
                        Sku::sku);
        Map<String, Long> available = availability.of(page.items().stream().map(Sku::sku).toList());
        return page.map(sku -> view(sku, available));
    }

    private static SkuView view(Sku sku, Map<String, Long> available) {
        return new SkuView(
                sku.sku(), sku.name(), sku.price(), sku.active(), available.get(sku.sku()));
    }
}
