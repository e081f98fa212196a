package dev.cartwheel.web.servlet;

import static java.util.Objects.requireNonNullElse;

import dev.cartwheel.auth.AuthenticationFailure;
import dev.cartwheel.web.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.util.DisconnectedClientHelper;

/** Answers every failure of a request as a problem, whatever the client said it accepts. */
final class ProblemReplies implements HandlerExceptionResolver, Ordered {
    private static final Logger LOG = LoggerFactory.getLogger(ProblemReplies.class);

    private final List<ProblemTranslator> translators;

    ProblemReplies(List<ProblemTranslator> translators) {
        this.translators = translators;
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public ModelAndView resolveException(
            HttpServletRequest request,
            HttpServletResponse response,
            @Nullable Object handler,
            Exception failure) {
        if (response.isCommitted()) {
            // Only a broken connection can tell the client that a streamed reply is incomplete.
            if (!DisconnectedClientHelper.isClientDisconnectedException(failure)) {
                throw new IllegalStateException("A streamed reply failed midway", failure);
            }
            return new ModelAndView();
        }
        Problem problem = translate(failure);
        byte[] body = problem.toJson();
        response.reset();
        response.setStatus(problem.status());
        response.setContentType(Problem.MEDIA_TYPE);
        response.setContentLength(body.length);
        problem.headers().forEach(response::setHeader);
        if (failure instanceof ErrorResponse refusal) {
            refusal.getHeaders()
                    .forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
        }
        try {
            response.getOutputStream().write(body);
        } catch (IOException e) {
            LOG.debug("The client left before its refusal", e);
        }
        return new ModelAndView();
    }

    private Problem translate(Exception failure) {
        return switch (failure) {
            case Problem problem -> problem;
            case AuthenticationFailure e ->
                    new Problem(e.status(), e.code(), String.valueOf(e.getMessage()));
            case HttpMessageNotReadableException _ -> Problem.invalid("body", "is required");
            case MissingServletRequestParameterException e ->
                    Problem.invalid(e.getParameterName(), "is required");
            case MethodArgumentTypeMismatchException e ->
                    Problem.invalid(
                            e.getName(),
                            Expectations.of(requireNonNullElse(e.getRequiredType(), String.class)));
            case InvalidParameterException _ ->
                    Problem.invalid("query", "must be name=value pairs in percent-encoded UTF-8");
            case ErrorResponse e -> fromSpring(e);
            default ->
                    translators.stream()
                            .flatMap(translator -> translator.translate(failure).stream())
                            .findFirst()
                            .orElseGet(() -> unexpected(failure));
        };
    }

    private static Problem fromSpring(ErrorResponse refusal) {
        HttpStatus status = HttpStatus.valueOf(refusal.getStatusCode().value());
        return new Problem(
                status.value(),
                status.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                requireNonNullElse(refusal.getBody().getDetail(), status.getReasonPhrase()));
    }

    private static Problem unexpected(Exception failure) {
        LOG.error("A request failed", failure);
        return new Problem(
                500, "internal-error", "The request failed; the service's log has the cause");
    }
}
