package dev.cartwheel.gateway.sales;

import dev.cartwheel.web.Problem;
import dev.cartwheel.web.SalePage;
import java.nio.ByteBuffer;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Serves a sale's page, and "sold out" to ticket requests, from {@link SaleMemory}. Purchases
 * always go on, since one may be a winner's retry. Tokens and limits have been checked by now.
 */
@Component
final class SaleShortcuts implements GlobalFilter, Ordered {
    private static final String PAGE_ROUTE = "sale-page";
    private static final String TICKET_ROUTE = "sale-tickets";
    private static final int SOLD_OUT_STATUS = SalePage.soldOutProblem().status();
    private static final ByteBuffer SOLD_OUT_JSON =
            ByteBuffer.wrap(SalePage.soldOutProblem().toJson());

    private final SaleMemory memory;

    SaleShortcuts(SaleMemory memory) {
        this.memory = memory;
    }

    @Override
    public int getOrder() {
        return 0;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        String route =
                exchange.<Route>getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR)
                        .getId();
        boolean wantsPage = route.equals(PAGE_ROUTE);
        String id =
                wantsPage || route.equals(TICKET_ROUTE)
                        ? ServerWebExchangeUtils.getUriTemplateVariables(exchange).get("id")
                        : null;
        if (id == null || !SalePage.isValidId(id)) {
            return chain.filter(exchange);
        }
        return Mono.fromFuture(memory.page(id), true)
                .map(page -> {
                    if (wantsPage) {
                        return servePage(page, exchange);
                    } else if (!page.soldOut()) {
                        return chain.filter(exchange);
                    }
                    memory.countTurnedAway(id);
                    exchange.getResponse().setRawStatusCode(SOLD_OUT_STATUS);
                    return write(exchange.getResponse(), Problem.MEDIA_TYPE, SOLD_OUT_JSON);
                })
                .singleOptional()
                .flatMap(reply -> reply.orElseGet(() -> chain.filter(exchange)));
    }

    private static Mono<Void> servePage(SaleMemory.Page page, ServerWebExchange exchange) {
        if (page.json() == null) {
            return Mono.error(Problem.notFound("sale"));
        }
        ServerHttpResponse response = exchange.getResponse();
        response.getHeaders().setCacheControl(SalePage.CACHE_CONTROL);
        return exchange.checkNotModified(page.etag())
                ? response.setComplete()
                : write(response, MediaType.APPLICATION_JSON_VALUE, page.json());
    }

    private static Mono<Void> write(
            ServerHttpResponse response, String mediaType, ByteBuffer body) {
        response.getHeaders().set(HttpHeaders.CONTENT_TYPE, mediaType);
        response.getHeaders().setContentLength(body.remaining());
        return response.writeWith(Mono.just(response.bufferFactory().wrap(body.duplicate())));
    }
}
