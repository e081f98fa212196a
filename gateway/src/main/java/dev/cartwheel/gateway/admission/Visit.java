package dev.cartwheel.gateway.admission;

import com.alibaba.csp.sentinel.adapter.gateway.common.SentinelGatewayConstants;
import com.alibaba.csp.sentinel.adapter.gateway.common.param.GatewayParamParser;
import com.alibaba.csp.sentinel.adapter.gateway.common.param.RequestItemParser;
import dev.cartwheel.auth.Caller;
import dev.cartwheel.traffic.rules.Gate;
import dev.cartwheel.traffic.rules.Visitor;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpCookie;
import org.springframework.http.server.reactive.ServerHttpRequest;

/**
 * A request as rules see it.
 *
 * @param caller null on a public route with no valid token
 */
record Visit(ServerHttpRequest request, @Nullable Caller caller, Proxies proxies)
        implements Visitor {
    private static final GatewayParamParser<Visit> PARTS = new GatewayParamParser<>(new Parts());

    /** What each gateway rule on the resource counts this request under. Null is not counted. */
    @Nullable Object[] keysFor(String resource) {
        @Nullable Object[] keys = PARTS.parseParameterFor(resource, this, _ -> true);
        for (int i = 0; i < keys.length; i++) {
            if (keys[i] instanceof String value) {
                keys[i] = isMismatch(value) ? null : Gate.keyOf(value);
            }
        }
        return keys;
    }

    /** Sentinel would count all requests that miss a rule's pattern together, up to a limit. */
    @SuppressWarnings({"ReferenceEquality", "StringEquality"}) // A client can send the same text.
    private static boolean isMismatch(String value) {
        return value == SentinelGatewayConstants.GATEWAY_NOT_MATCH_PARAM;
    }

    @Override
    public @Nullable String name() {
        return caller == null ? null : caller.actor();
    }

    @Override
    public @Nullable String subject() {
        return caller == null ? null : caller.subject();
    }

    @Override
    public @Nullable InetAddress address() {
        return proxies.clientOf(request);
    }

    /** Null for a caller that has no limit of its own. */
    @Nullable String customer() {
        return caller != null && caller.actsAsCustomer() ? caller.actor() : null;
    }

    private static final class Parts implements RequestItemParser<Visit> {
        @Override
        public String getPath(Visit visit) {
            return visit.request.getURI().getPath();
        }

        @Override
        public @Nullable String getRemoteAddress(Visit visit) {
            InetAddress address = visit.address();
            return address == null ? null : address.getHostAddress();
        }

        /** A gateway rule can name only parts of a request, so the customer passes for a header. */
        @Override
        public @Nullable String getHeader(Visit visit, String name) {
            return Limits.CUSTOMER.equalsIgnoreCase(name)
                    ? visit.customer()
                    : visit.request.getHeaders().getFirst(name);
        }

        @Override
        public @Nullable String getUrlParam(Visit visit, String name) {
            return visit.request.getQueryParams().getFirst(name);
        }

        @Override
        public @Nullable String getCookieValue(Visit visit, String name) {
            HttpCookie cookie = visit.request.getCookies().getFirst(name);
            return cookie == null ? null : cookie.getValue();
        }
    }
}
