package dev.cartwheel.gateway.edge;

import dev.cartwheel.web.Problem;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.Locale;

/** Problems for refusals of which nothing is known but the status. */
public final class Statuses {

    private Statuses() {}

    public static Problem problem(int status) {
        if (status == 404) {
            return Problem.notFound("route");
        }
        String reason = HttpResponseStatus.valueOf(status).reasonPhrase();
        String code =
                reason.toLowerCase(Locale.ROOT).replaceAll("\\W+", " ").strip().replace(' ', '-');
        return new Problem(
                status,
                code,
                status == 400 ? "The path, query or a header is not valid HTTP" : reason);
    }
}
