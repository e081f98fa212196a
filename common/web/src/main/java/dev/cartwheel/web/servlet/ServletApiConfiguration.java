package dev.cartwheel.web.servlet;

import dev.cartwheel.auth.Authenticator;
import java.time.Instant;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.http.converter.autoconfigure.ServerHttpMessageConvertersCustomizer;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.format.FormatterRegistry;
import org.springframework.util.unit.DataSize;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** Applies the API's shared rules to a servlet service. */
@AutoConfiguration
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
public class ServletApiConfiguration implements WebMvcConfigurer {
    private final Authenticator authenticator;

    ServletApiConfiguration(Authenticator authenticator) {
        this.authenticator = authenticator;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new AccessControl(authenticator)).addPathPatterns("/api/**");
        registry.addInterceptor(new DatumParameter()).addPathPatterns("/api/**");
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new RequestArguments());
    }

    @Override
    public void addFormatters(FormatterRegistry registry) {
        registry.addConverter(String.class, Instant.class, Times::parse);
    }

    @Bean
    InFlight inFlight() {
        return new InFlight();
    }

    @Bean
    JsonMapperBuilderCustomizer strictJson() {
        return JsonBodies::makeStrict;
    }

    @Bean
    JsonBodies jsonBodies(
            JsonMapper json, @Value("${cartwheel.limits.json-body:64KB}") DataSize limit) {
        return new JsonBodies(json, Math.toIntExact(limit.toBytes()));
    }

    @Bean
    ServerHttpMessageConvertersCustomizer jsonConverter(JsonMapper json, JsonBodies bodies) {
        return converters -> converters.withJsonConverter(new JsonConverter(json, bodies));
    }

    @Bean
    DatumReplies datumReplies(ObjectMapper json) {
        return new DatumReplies(json);
    }

    @Bean
    CsvImports csvImports(
            @Value("${cartwheel.limits.csv-body:20MB}") DataSize limit,
            @Value("${cartwheel.limits.csv-rows:500000}") int rows) {
        return new CsvImports(limit.toBytes(), rows);
    }

    @Bean
    ProblemReplies problemReplies(List<ProblemTranslator> translators) {
        return new ProblemReplies(translators);
    }

    @Bean
    ApiDocumentation apiDocumentation() {
        return new ApiDocumentation();
    }
}
