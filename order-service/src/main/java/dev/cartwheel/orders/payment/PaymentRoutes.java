package dev.cartwheel.orders.payment;

import com.alibaba.csp.sentinel.annotation.SentinelResource;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.auth.Role;
import dev.cartwheel.orders.order.Orders;
import dev.cartwheel.orders.order.Payment;
import dev.cartwheel.orders.order.PaymentMapper;
import dev.cartwheel.orders.order.PaymentView;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.TraceContext;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.JsonBodies;
import dev.cartwheel.web.servlet.Public;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(path = "/api/v1", produces = MediaType.APPLICATION_JSON_VALUE)
@Access(Role.SERVICE)
@Tag(name = "Payments")
final class PaymentRoutes {
    private final Payments payments;
    private final PaymentMapper mapper;
    private final Orders orders;
    private final NotificationSignatures signatures;
    private final JsonBodies bodies;

    PaymentRoutes(
            Payments payments,
            PaymentMapper mapper,
            Orders orders,
            NotificationSignatures signatures,
            JsonBodies bodies) {
        this.payments = payments;
        this.mapper = mapper;
        this.orders = orders;
        this.signatures = signatures;
        this.bodies = bodies;
    }

    @PostMapping("/orders/{id}/payments")
    @Operation(summary = "Record a payment", description = "Repeatable with the same reference.")
    @SentinelResource("record-payment")
    PaymentView recordPayment(
            Caller caller,
            @PathVariable String id,
            TraceContext trace,
            @RequestBody PaymentRequest body) {
        String orderRef = Long.toString(PathIds.parse(id, "order"));
        return PaymentView.of(
                payments.receive(
                        body.check(orderRef),
                        trace,
                        customer -> Orders.requireVisible(caller, customer)));
    }

    @Public
    @PostMapping("/payment-notifications")
    @Operation(
            summary = "Record a payment from a signed notification",
            description =
                    "Signed as Standard Webhooks specifies. Money for an unknown order is a refund due.",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            content =
                                    @Content(
                                            schema =
                                                    @Schema(
                                                            implementation =
                                                                    PaymentRequest.class))))
    PaymentView notifyPayment(
            @Parameter(hidden = true) @RequestHeader HttpHeaders headers,
            TraceContext trace,
            HttpServletRequest request)
            throws IOException {
        byte[] signed = bodies.readBytes(request.getInputStream());
        signatures.verify(signed, headers);
        var body = (PaymentRequest) bodies.parse(signed, PaymentRequest.class);
        return PaymentView.of(payments.receiveNotified(body.check(body.orderId()), trace));
    }

    @GetMapping("/refunds")
    @Operation(
            summary = "List refunds, newest payment first",
            description = "With settled=false, only what is still owed.")
    Page<PaymentView> listRefunds(
            Caller caller,
            @RequestParam(required = false) @Nullable String orderId,
            @RequestParam(required = false) @Nullable Boolean settled,
            PageRequest page) {
        String customer = caller.actsAsCustomer() ? caller.actor() : null;
        return page.page(
                        mapper.refunds(
                                customer,
                                customer != null && orders.hasFew(customer),
                                orderId,
                                settled,
                                page.afterNumber(Long.MAX_VALUE),
                                page.fetchSize()),
                        Payment::id)
                .map(PaymentView::of);
    }

    @PostMapping("/refunds/{id}/settlement")
    @Operation(summary = "Mark a refund as paid back", description = "Repeatable.")
    PaymentView settleRefund(Caller caller, @PathVariable String id, TraceContext trace) {
        return PaymentView.of(payments.settle(caller, PathIds.parse(id, "refund"), trace));
    }
}
