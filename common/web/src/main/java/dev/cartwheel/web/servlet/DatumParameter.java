package dev.cartwheel.web.servlet;

import dev.cartwheel.geo.Datum;
import dev.cartwheel.web.Places;
import dev.cartwheel.web.Violations;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/**
 * Reads {@code ?datum=}. A route that is not {@link InDatum} refuses it, since a client that
 * believed in it would be hundreds of metres out.
 */
final class DatumParameter implements HandlerInterceptor {
    static final String NAME = "datum";

    /** The request attribute that holds a datum other than WGS-84. */
    static final String WANTED = Datum.class.getName();

    @Override
    public boolean preHandle(
            HttpServletRequest request, HttpServletResponse response, Object handler) {
        // Asking for a parameter would consume a body that is labelled as a form.
        String query = request.getQueryString();
        if (query == null || !query.contains(NAME) || !(handler instanceof HandlerMethod route)) {
            return true;
        }
        var violations = new Violations();
        Datum datum = Places.datum(violations, NAME, request.getParameter(NAME), Datum.WGS84);
        if (datum != Datum.WGS84) {
            if (!route.hasMethodAnnotation(InDatum.class)) {
                violations.add(
                        NAME,
                        "is no parameter of this route; in a body, it goes beside the coordinates");
            }
            request.setAttribute(WANTED, datum);
        }
        violations.refuseIfAny();
        return true;
    }
}
