package dev.cartwheel.web.servlet;

import dev.cartwheel.web.Capacity;
import dev.cartwheel.web.Problem;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Refuses a request that the heap has no room for. Virtual threads set no limit of their own. */
@Order(Ordered.HIGHEST_PRECEDENCE + 1) // Within the filter that counts requests.
final class InFlight implements Filter {

    private final Semaphore room = new Semaphore(Capacity.REQUESTS);

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (!room.tryAcquire()) {
            refuse((HttpServletResponse) response);
            return;
        }
        try {
            chain.doFilter(request, response);
        } finally {
            room.release();
        }
    }

    private static void refuse(HttpServletResponse response) throws IOException {
        var full = new Problem(503, "overloaded", "Too many requests are under way");
        response.setStatus(full.status());
        full.headers().forEach(response::setHeader);
        response.setContentType(Problem.MEDIA_TYPE);
        response.getOutputStream().write(full.toJson());
    }
}
