package dev.cartwheel.orders.webhook;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.cartwheel.auth.Role;
import dev.cartwheel.store.IdList;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/webhooks/{id}/deliveries")
@Access(Role.OPERATOR)
@Tag(name = "Webhooks")
final class DeliveryRoutes {
    private static final int LISTED_ATTEMPTS = 30;

    private final Subscriptions subscriptions;
    private final DeliveryMapper mapper;
    private final Deliveries deliveries;
    private final Dispatcher dispatcher;

    /**
     * @param messageId the {@code webhook-id} header of every attempt
     * @param attempts the latest, oldest first
     */
    record DeliveryView(
            String id,
            String messageId,
            String type,
            Delivery.State status,
            Instant createdAt,
            @Nullable Instant nextAttemptAt,
            List<Attempt> attempts,
            @JsonRawValue @Schema(implementation = Object.class) String payload) {}

    DeliveryRoutes(
            Subscriptions subscriptions,
            DeliveryMapper mapper,
            Deliveries deliveries,
            Dispatcher dispatcher) {
        this.subscriptions = subscriptions;
        this.mapper = mapper;
        this.deliveries = deliveries;
        this.dispatcher = dispatcher;
    }

    @GetMapping
    @Operation(summary = "List a webhook's deliveries with their attempts, newest first")
    Page<DeliveryView> listDeliveries(
            @PathVariable String id,
            @RequestParam(required = false) Delivery.@Nullable State status,
            PageRequest request) {
        long webhook = subscriptions.get(id).number();
        long before = request.afterNumber(Long.MAX_VALUE);
        Page<Delivery> page =
                request.page(
                        status == null
                                ? mapper.newest(webhook, before, request.fetchSize())
                                : mapper.newestWith(webhook, status, before, request.fetchSize()),
                        Delivery::id);
        return page.map(viewer(page.items()));
    }

    @GetMapping("/{deliveryId}")
    @Operation(summary = "Read a delivery")
    DeliveryView getDelivery(@PathVariable String id, @PathVariable String deliveryId) {
        Delivery delivery = find(id, deliveryId);
        return viewer(List.of(delivery)).apply(delivery);
    }

    @PostMapping("/{deliveryId}/resend")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(
            summary = "Send a delivery again",
            description = "It keeps its webhook-id, and its retries start afresh.")
    DeliveryView resendDelivery(@PathVariable String id, @PathVariable String deliveryId) {
        deliveries.resend(find(id, deliveryId));
        dispatcher.wake();
        return getDelivery(id, deliveryId);
    }

    @DeleteMapping("/{deliveryId}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Stop retrying a delivery", description = "It stays listed, as DISCARDED.")
    void discardDelivery(@PathVariable String id, @PathVariable String deliveryId) {
        deliveries.discard(find(id, deliveryId));
    }

    private Delivery find(String id, String deliveryId) {
        return mapper.find(subscriptions.get(id).number(), PathIds.parse(deliveryId, "delivery"))
                .orElseThrow(() -> Problem.notFound("delivery"));
    }

    private Function<Delivery, DeliveryView> viewer(List<Delivery> shown) {
        Map<Long, List<Attempt>> attempts =
                mapper
                        .latestAttempts(
                                new IdList(shown.stream().map(Delivery::id).toList()),
                                LISTED_ATTEMPTS)
                        .stream()
                        .collect(groupingBy(Attempt::delivery));
        return delivery ->
                new DeliveryView(
                        Long.toString(delivery.id()),
                        delivery.messageId(),
                        delivery.type(),
                        delivery.status(),
                        delivery.createdAt(),
                        delivery.dueAt(),
                        attempts.getOrDefault(delivery.id(), List.of()),
                        delivery.payload());
    }
}
