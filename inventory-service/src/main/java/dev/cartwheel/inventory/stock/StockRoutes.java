package dev.cartwheel.inventory.stock;

import static java.util.Objects.requireNonNullElse;

import com.alibaba.csp.sentinel.EntryType;
import com.alibaba.csp.sentinel.annotation.SentinelResource;
import dev.cartwheel.auth.Role;
import dev.cartwheel.events.Skus;
import dev.cartwheel.inventory.ledger.LedgerEntry;
import dev.cartwheel.inventory.ledger.LedgerMapper;
import dev.cartwheel.inventory.ledger.Movement;
import dev.cartwheel.store.Idempotent;
import dev.cartwheel.store.RequestKey;
import dev.cartwheel.traffic.servlet.Hot;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.Violations;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/stock")
@Access(Role.OPERATOR)
@Tag(name = "Stock")
final class StockRoutes {
    private final Adjustments adjustments;
    private final StockMapper stocks;
    private final LedgerMapper ledger;

    record AdjustmentRequest(@Nullable Long delta, @Nullable String reason) {
        Movement toMovement(String sku) {
            var violations = new Violations();
            if (!Skus.isValid(sku)) {
                violations.add("sku", Skus.RULE);
            }
            long units =
                    violations.number(
                            "delta", delta, -Adjustments.MAX_UNITS, Adjustments.MAX_UNITS);
            if (units == 0) {
                violations.add("delta", "must not be zero");
            }
            String why = violations.text("reason", reason, 255);
            violations.refuseIfAny();
            return Movement.adjusted(sku, units, why);
        }
    }

    StockRoutes(Adjustments adjustments, StockMapper stocks, LedgerMapper ledger) {
        this.adjustments = adjustments;
        this.stocks = stocks;
        this.ledger = ledger;
    }

    @PostMapping("/{sku}/adjustments")
    @Operation(summary = "Add or remove available stock")
    @SentinelResource(value = "adjust-stock", entryType = EntryType.IN)
    ResponseEntity<Stock> adjustStock(
            @Hot @PathVariable String sku,
            IdempotencyKey key,
            @RequestBody AdjustmentRequest body) {
        Idempotent<Stock> stock =
                adjustments.apply(
                        RequestKey.of(key, "/stock/" + sku + "/adjustments", body),
                        body.toMovement(sku));
        return stock.reply(ResponseEntity.ok(), stock.value());
    }

    @GetMapping("/{sku}")
    @Operation(summary = "Read a SKU's stock")
    @SentinelResource(value = "read-stock", entryType = EntryType.IN)
    Stock getStock(@Hot @PathVariable String sku) {
        return Stream.of(sku)
                .filter(Skus::isValid)
                .flatMap(valid -> stocks.find(List.of(valid)).stream())
                .findFirst()
                .orElseThrow(() -> Problem.notFound("stock"));
    }

    @GetMapping
    @Operation(
            summary = "List stock by SKU",
            description = "With `sku`, which can be repeated, only those, in one page.")
    Page<Stock> listStock(
            @RequestParam(required = false) @Nullable List<String> sku, PageRequest page) {
        if (sku != null) {
            List<String> valid = sku.stream().filter(Skus::isValid).toList();
            return new Page<>(valid.isEmpty() ? List.of() : stocks.find(valid), null);
        }
        return page.page(
                stocks.after(requireNonNullElse(page.after(), ""), page.fetchSize()), Stock::sku);
    }

    @GetMapping("/{sku}/ledger")
    @Operation(summary = "List a SKU's movements, oldest first unless told")
    Page<LedgerEntry> listLedger(
            @PathVariable String sku,
            @RequestParam(defaultValue = "false") boolean newestFirst,
            PageRequest page) {
        String known = getStock(sku).sku();
        return page.page(
                newestFirst
                        ? ledger.before(known, page.afterNumber(Long.MAX_VALUE), page.fetchSize())
                        : ledger.after(known, page.afterNumber(0), page.fetchSize()),
                LedgerEntry::entry);
    }
}
