package dev.cartwheel.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;

/** Ports of 127.0.0.1. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    public static final InetAddress ADDRESS = InetAddress.ofLiteral(HOST);

    private static final int PROBE_TIMEOUT_MILLIS = 3000;
    private static final Set<Integer> HANDED_OUT = new HashSet<>();

    private Loopback() {}

    public static boolean isFree(int port) {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(ADDRESS, port));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    /** A port that nothing listens on and that this JVM has not handed out before. */
    public static int freePort() {
        return freePort(List::of);
    }

    /** A free port whose {@code family}, the ports that a server derives from it, is free too. */
    static synchronized int freePort(IntFunction<List<Integer>> family) {
        for (int attempt = 0; attempt < 1000; attempt++) {
            // Below the ports of stacks, and below those the kernel gives to outgoing connections,
            // which could take the port between now and the server's start.
            int port = ThreadLocalRandom.current().nextInt(2100, 6500);
            List<Integer> ports = family.apply(port);
            if (ports.stream().allMatch(p -> !HANDED_OUT.contains(p) && isFree(p))) {
                HANDED_OUT.addAll(ports);
                return port;
            }
        }
        throw new Failure("Found no free port on " + HOST);
    }

    /** Whether an HTTP server answers a GET with 200. */
    public static boolean answersOk(int port, String path) {
        return isOk(port, "GET " + path, "");
    }

    /** Whether an HTTP server answers a posted form with 200. */
    static boolean acceptsForm(int port, String path, String form) {
        return isOk(port, "POST " + path, form);
    }

    // The JDK's HTTP client takes longer to load than all the rest of `cartwheel status`.
    private static boolean isOk(int port, String methodAndPath, String form) {
        String request =
                """
                %s HTTP/1.1\r
                Host: %s:%d\r
                Connection: close\r
                Content-Type: application/x-www-form-urlencoded\r
                Content-Length: %d\r
                \r
                %s\
                """
                        .formatted(methodAndPath, HOST, port, form.length(), form);
        return ask(port, request, Integer.MAX_VALUE).startsWith("HTTP/1.1 200");
    }

    /** The first bytes of a server's reply, a character a byte; empty if it gives none. */
    static String ask(int port, String request, int replyBytes) {
        try (var socket = new Socket()) {
            socket.connect(new InetSocketAddress(ADDRESS, port), PROBE_TIMEOUT_MILLIS);
            socket.setSoTimeout(PROBE_TIMEOUT_MILLIS);
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readNBytes(replyBytes), ISO_8859_1);
        } catch (IOException _) {
            return "";
        }
    }
}
