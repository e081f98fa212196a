package dev.cartwheel.traffic;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The calls that traffic control makes for itself. The client starts at the first of them. */
public final class Http {
    private static final class Lazy {
        static final HttpClient CLIENT = builder().build();
    }

    private Http() {}

    public static HttpClient plain() {
        return Lazy.CLIENT;
    }

    public static HttpClient.Builder builder() {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .executor(Thread::startVirtualThread);
    }

    public static String authority(String host, int port) {
        return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }

    /** The body of the reply. Fails unless that is a 200, whole and in time. */
    public static CompletableFuture<String> send(
            HttpClient client, HttpRequest.Builder request, Duration patience) {
        return client.sendAsync(
                        request.timeout(patience).build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(reply -> {
                    if (reply.statusCode() != 200) {
                        throw new IllegalStateException("status " + reply.statusCode());
                    }
                    return reply.body();
                })
                .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS);
    }
}
