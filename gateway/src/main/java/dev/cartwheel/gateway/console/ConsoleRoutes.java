package dev.cartwheel.gateway.console;

import dev.cartwheel.auth.Authenticator;
import java.io.IOException;
import java.util.Comparator;
import java.util.Currency;
import java.util.Map;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ObjectNode;

@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(ConsoleSettings.class)
class ConsoleRoutes {
    @Bean
    RouterFunction<ServerResponse> console(
            ConsoleSettings settings,
            @Value("${cartwheel.auth.issuer:}") String issuer,
            Authenticator authenticator,
            ObjectMapper json)
            throws IOException {
        if (issuer.isEmpty() && !settings.clientId().isEmpty()) {
            throw new IllegalArgumentException(
                    "cartwheel.console.client-id needs cartwheel.auth.issuer");
        }
        ObjectNode forPage = json.<ObjectNode>valueToTree(settings).put("issuer", issuer);
        // Browsers know how many decimals people write, which for some currencies is not the minor
        // unit.
        Currency.availableCurrencies()
                .filter(currency -> currency.getDefaultFractionDigits() >= 0)
                .sorted(Comparator.comparing(Currency::getCurrencyCode))
                .forEach(currency ->
                        forPage.withObjectProperty("minorDigits")
                                .put(
                                        currency.getCurrencyCode(),
                                        currency.getDefaultFractionDigits()));
        var files =
                new ConsoleFiles(
                        settings.contentSecurityPolicy(issuer), json.writeValueAsBytes(forPage));
        return RouterFunctions.route()
                .GET("/console", _ -> files.serve("/index.html"))
                .GET("/console/", _ -> files.serve("/index.html"))
                .GET("/console/{*path}", request -> files.serve(request.pathVariable("path")))
                .GET("/api/v1/caller", request -> caller(request, authenticator))
                .build();
    }

    /** Tells a client whom its token names, which it cannot see without the roles setting. */
    private static Mono<ServerResponse> caller(ServerRequest request, Authenticator authenticator) {
        String token = request.headers().firstHeader(HttpHeaders.AUTHORIZATION);
        return Mono.fromFuture(authenticator.authenticateAsync(token, null), true)
                .map(caller -> Map.of("subject", caller.subject(), "role", caller.role()))
                .flatMap(ServerResponse.ok().cacheControl(CacheControl.noStore())::bodyValue);
    }
}
