package dev.cartwheel.orders.webhook;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.auth.Role;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/webhooks")
@Access(Role.OPERATOR)
@Tag(name = "Webhooks")
final class WebhookRoutes {
    private final Subscriptions subscriptions;

    /**
     * @param secret left out of lists
     */
    record WebhookView(
            String id, String url, List<String> types, @Nullable String secret, Instant createdAt) {
        static WebhookView of(Subscription subscription, @Nullable String secret) {
            return new WebhookView(
                    subscription.name(),
                    subscription.url(),
                    subscription.interests().patterns(),
                    secret,
                    subscription.createdAt());
        }
    }

    WebhookRoutes(Subscriptions subscriptions) {
        this.subscriptions = subscriptions;
    }

    @PutMapping("/{id}")
    @Operation(
            summary = "Subscribe a URL to event types",
            description = "Every matching event committed after the reply is delivered.")
    @ApiResponse(responseCode = "200", description = "Replaced")
    @ApiResponse(responseCode = "201", description = "Created")
    ResponseEntity<WebhookView> putWebhook(
            @PathVariable String id, @RequestBody SubscriptionRequest body) {
        Subscriptions.Saved saved = subscriptions.save(body.check(id));
        return withSecret(
                saved.created() ? HttpStatus.CREATED : HttpStatus.OK, saved.subscription());
    }

    @GetMapping("/{id}")
    @Operation(summary = "Read a webhook, with its signing secret")
    ResponseEntity<WebhookView> getWebhook(@PathVariable String id) {
        return withSecret(HttpStatus.OK, subscriptions.get(id));
    }

    @GetMapping
    @Operation(summary = "List webhooks")
    Page<WebhookView> listWebhooks(PageRequest page) {
        return page.page(
                        subscriptions.listAfter(
                                requireNonNullElse(page.after(), ""), page.fetchSize()),
                        Subscription::name)
                .map(subscription -> WebhookView.of(subscription, null));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a webhook and its deliveries")
    void deleteWebhook(@PathVariable String id) {
        subscriptions.delete(id);
    }

    private static ResponseEntity<WebhookView> withSecret(
            HttpStatus status, Subscription subscription) {
        return ResponseEntity.status(status)
                .cacheControl(CacheControl.noStore())
                .body(WebhookView.of(subscription, subscription.secret()));
    }
}
