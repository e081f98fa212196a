package dev.cartwheel.gateway.forwarding;

import java.util.List;
import java.util.Map;
import org.springframework.http.HttpHeaders;

/** Which headers cross the gateway. Each is copied once. */
final class Headers {

    private static final List<String> HOP_BY_HOP =
            List.of(
                    "connection",
                    "keep-alive",
                    "proxy-authenticate",
                    "proxy-authorization",
                    "proxy-connection",
                    "te",
                    "trailer",
                    "transfer-encoding",
                    "upgrade");

    /** What the gateway answers or sets itself, and claims about the client that nobody checked. */
    private static final List<String> NOT_FOR_SERVICES =
            List.of(
                    "content-length",
                    "expect",
                    "host",
                    "forwarded",
                    "x-forwarded-for",
                    "x-forwarded-host",
                    "x-forwarded-port",
                    "x-forwarded-prefix",
                    "x-forwarded-proto",
                    "x-forwarded-ssl",
                    "x-real-ip");

    private static final io.netty.handler.codec.http.HttpHeaders DROPPED_FROM_REPLIES =
            setOf(HOP_BY_HOP);
    private static final io.netty.handler.codec.http.HttpHeaders DROPPED_FROM_REQUESTS =
            setOf(HOP_BY_HOP).add(setOf(NOT_FOR_SERVICES));

    private Headers() {}

    static void copyRequest(HttpHeaders from, io.netty.handler.codec.http.HttpHeaders to) {
        to.remove(HttpHeaders.USER_AGENT).remove(HttpHeaders.ACCEPT);
        from.forEach((name, values) -> {
            if (!DROPPED_FROM_REQUESTS.contains(name)) {
                to.add(name, values);
            }
        });
    }

    static void copyReply(io.netty.handler.codec.http.HttpHeaders from, HttpHeaders to) {
        for (Map.Entry<String, String> header : from) {
            if (!DROPPED_FROM_REPLIES.contains(header.getKey())) {
                to.add(header.getKey(), header.getValue());
            }
        }
    }

    /** Netty's headers serve as a set that ignores case without allocating. */
    private static io.netty.handler.codec.http.HttpHeaders setOf(List<String> names) {
        var set = new io.netty.handler.codec.http.DefaultHttpHeaders();
        names.forEach(name -> set.add(name, ""));
        return set;
    }
}
