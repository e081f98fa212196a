package dev.cartwheel.web.servlet;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.auth.Caller;
import dev.cartwheel.geo.Datum;
import dev.cartwheel.web.IdempotencyKey;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.Prefer;
import dev.cartwheel.web.Problem;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springdoc.core.customizers.GlobalOpenApiCustomizer;
import org.springdoc.core.customizers.GlobalOperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.core.MethodParameter;
import org.springframework.web.method.HandlerMethod;

/** Describes {@link RequestArguments}, {@link Access} and problems in the OpenAPI document. */
final class ApiDocumentation implements GlobalOperationCustomizer, GlobalOpenApiCustomizer {
    private static final String BEARER = "bearer";

    ApiDocumentation() {
        SpringDocUtils.getConfig()
                .addRequestWrapperToIgnore(
                        RequestArguments.READERS.keySet().toArray(Class<?>[]::new));
    }

    @Override
    public Operation customize(Operation operation, HandlerMethod route) {
        for (MethodParameter argument : route.getMethodParameters()) {
            parametersOf(argument.getParameterType()).forEach(operation::addParametersItem);
        }
        if (route.hasMethodAnnotation(InDatum.class)) {
            operation.addParametersItem(
                    new QueryParameter()
                            .name(DatumParameter.NAME)
                            .description("Of the reply's coordinates.")
                            .schema(
                                    new StringSchema()
                                            ._enum(
                                                    Stream.of(Datum.values())
                                                            .map(Datum::label)
                                                            .toList())));
        }
        if (!route.hasMethodAnnotation(Public.class)) {
            AccessControl.roleOf(route)
                    .ifPresent(role ->
                            operation
                                    .addSecurityItem(new SecurityRequirement().addList(BEARER))
                                    .description(
                                            "Role: "
                                                    + role.name().toLowerCase(Locale.ROOT)
                                                    + ". "
                                                    + requireNonNullElse(
                                                            operation.getDescription(), "")));
        }
        var problem = new MediaType().schema(new Schema<>().$ref("Problem"));
        operation
                .getResponses()
                .addApiResponse(
                        "default",
                        new ApiResponse()
                                .description("A refusal")
                                .content(new Content().addMediaType(Problem.MEDIA_TYPE, problem)));
        return operation;
    }

    @Override
    public void customise(OpenAPI api) {
        api.schemaRequirement(
                BEARER,
                new SecurityScheme()
                        .type(SecurityScheme.Type.HTTP)
                        .scheme("bearer")
                        .bearerFormat("JWT"));
        ModelConverters.getInstance(true)
                .readAll(Problem.Body.class)
                .forEach((name, schema) ->
                        api.schema(name.equals("Body") ? "Problem" : name, schema));
    }

    private static List<Parameter> parametersOf(Class<?> type) {
        if (type == IdempotencyKey.class) {
            return List.of(
                    header(
                                    IdempotencyKey.HEADER,
                                    "A repeat with the same key has no second effect.")
                            .required(true));
        } else if (type == Prefer.class) {
            return List.of(
                    header(
                            Prefer.HEADER,
                            "`wait=N` holds the reply up to N seconds, at most 30, for the outcome."));
        } else if (type == Caller.class) {
            return List.of(
                    header(
                            Caller.ON_BEHALF_OF_HEADER,
                            "The customer that a service or operator acts as."));
        } else if (type == PageRequest.class) {
            var limit =
                    new IntegerSchema()
                            ._default(PageRequest.DEFAULT_LIMIT)
                            .minimum(BigDecimal.ONE)
                            .maximum(BigDecimal.valueOf(PageRequest.MAX_LIMIT));
            return List.of(
                    new QueryParameter()
                            .name("cursor")
                            .description("The `next` of the page before.")
                            .schema(new StringSchema()),
                    new QueryParameter().name("limit").schema(limit));
        }
        return List.of();
    }

    private static Parameter header(String name, String description) {
        return new HeaderParameter().name(name).description(description).schema(new StringSchema());
    }
}
