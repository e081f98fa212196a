package dev.cartwheel.orders.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.web.Capacity;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.ObjectMapper;

/** Streams an order's changes as server-sent events. Each event is the whole order. */
@RestController
final class OrderStreamRoute {
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);

    /** A client that connects again has its token checked again. */
    private static final Duration LONGEST = Duration.ofMinutes(10);

    private final Orders orders;
    private final OrderWatch watch;
    private final ObjectMapper json;
    private final Semaphore room = new Semaphore(Capacity.STREAMS);
    private final int maxPerCaller;
    private final Map<String, Integer> openByCaller = new ConcurrentHashMap<>();
    private volatile boolean closing;

    OrderStreamRoute(
            Orders orders,
            OrderWatch watch,
            ObjectMapper json,
            @Value("${cartwheel.orders.max-streams-per-customer:20}") int maxPerCaller) {
        this.orders = orders;
        this.watch = watch;
        this.json = json;

        this.maxPerCaller = maxPerCaller;
    }

    @Hidden
    @Access(Role.CUSTOMER)
    @GetMapping(path = OrderView.PATH + "/{id}", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
    void stream(
            Caller caller,
            @PathVariable String id,
            @RequestHeader(name = "Last-Event-ID", required = false) @Nullable String lastSeen,
            HttpServletResponse response)
            throws IOException {
        Order order = orders.get(caller, PathIds.parse(id, "order"));
        if (order.head().status().isFinal()
                && Integer.toString(order.head().revision()).equals(lastSeen)) {
            // The status that tells an EventSource to stop reconnecting.
            response.setStatus(HttpStatus.NO_CONTENT.value());
            return;
        }
        if (!room.tryAcquire()) {
            throw new Problem(503, "overloaded", "Too many streams are open");
        }
        try {
            if (openByCaller.merge(caller.actor(), 1, Integer::sum) > maxPerCaller
                    && caller.actsAsCustomer()) {
                throw new Problem(
                        429,
                        "too-many-streams",
                        "A customer may have " + maxPerCaller + " streams open");
            }
            response.setContentType(MediaType.TEXT_EVENT_STREAM_VALUE + ";charset=UTF-8");
            response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            follow(caller, order, response.getOutputStream());
        } finally {
            openByCaller.computeIfPresent(caller.actor(), (_, open) -> open == 1 ? null : open - 1);
            room.release();
        }
    }

    @EventListener(ContextClosedEvent.class)
    void endStreams() {
        closing = true;
    }

    private void follow(Caller caller, Order first, OutputStream out) throws IOException {
        long deadline = System.nanoTime() + LONGEST.toNanos();
        Order order = first;
        send(out, eventOf(order));
        while (!order.head().status().isFinal() && !closing && System.nanoTime() - deadline < 0) {
            if (watch.awaitChange(order.head(), HEARTBEAT)) {
                order = orders.get(caller, order.head().id());
                send(out, eventOf(order));
            } else {
                // Writing is also how a client that has gone is noticed.
                send(out, ":\n\n");
            }
        }
    }

    private String eventOf(Order order) {
        return "id: "
                + order.head().revision()
                + "\ndata: "
                + json.writeValueAsString(OrderView.of(order))
                + "\n\n";
    }

    private static void send(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(UTF_8));
        out.flush();
    }
}
