package dev.cartwheel.gateway.edge;

import dev.cartwheel.auth.AuthenticationFailure;
import dev.cartwheel.web.Problem;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;

/** Answers every failure as a problem, whatever the client said it accepts. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
final class ProblemReplies implements WebExceptionHandler {

    private static final Logger log = LoggerFactory.getLogger(ProblemReplies.class);

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
        ServerHttpResponse response = exchange.getResponse();
        if (response.isCommitted()) {
            // Only a broken connection can tell the client that a streamed reply is incomplete.
            return Mono.error(failure);
        }
        Problem problem = translate(failure);
        byte[] body = problem.toJson();
        response.setRawStatusCode(problem.status());
        HttpHeaders headers = response.getHeaders();
        headers.clearContentHeaders();
        headers.set(HttpHeaders.CONTENT_TYPE, Problem.MEDIA_TYPE);
        headers.setContentLength(body.length);
        problem.headers().forEach(headers::set);
        if (exchange.getRequest().getHeaders().containsHeader(HttpHeaders.EXPECT)) {
            // The client may never send the body it announced; its next request would pass for it.
            headers.setConnection("close");
        }
        return response.writeWith(Mono.fromSupplier(() -> response.bufferFactory().wrap(body)));
    }

    private static Problem translate(Throwable failure) {
        return switch (failure) {
            case Problem problem -> problem;
            case AuthenticationFailure e -> new Problem(e.status(), e.code(), e.getMessage());
            case ErrorResponse e -> Statuses.problem(e.getStatusCode().value());
            // The client left while sending its body.
            case AbortedException _, IOException _ -> Statuses.problem(400);
            default -> {
                log.error("A request failed", failure);
                yield new Problem(
                        500,
                        "internal-error",
                        "The request failed; the gateway's log has the cause");
            }
        };
    }
}
