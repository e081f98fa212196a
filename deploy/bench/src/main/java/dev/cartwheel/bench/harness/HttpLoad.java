package dev.cartwheel.bench.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cartwheel.servers.Failure;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * HTTP/1.1 load on loopback. It shares the cores with what it measures, so it is one thread making
 * one write and one read a request; an HTTP client library would cost as much as the gateway.
 */
public final class HttpLoad {

    private static final int MAX_MESSAGE_BYTES = 16 * 1024;
    private static final int MOST_AT_ONCE = 1000;
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(60);

    /**
     * @param replies how many had each status
     * @param examples the first reply with each status
     */
    public record Tally(Map<Integer, Long> replies, Map<Integer, String> examples) {
        public long total() {
            return replies.values().stream().mapToLong(Long::longValue).sum();
        }

        /**
         * The number of replies with a status, or a failure that quotes one that is neither it nor
         * allowed.
         */
        public long requireOnly(int status, Integer... allowed) {
            examples.forEach((other, example) -> {
                if (other != status && !List.of(allowed).contains(other)) {
                    throw new Failure(
                            "Replies by status were %s, such as:%n%s".formatted(replies, example));
                }
            });
            return replies.getOrDefault(status, 0L);
        }
    }

    /** What one connection says. */
    public interface Client {
        /**
         * Puts the bytes of its next request, at most 16 KiB, or returns false to hang up.
         *
         * @param reply to its last request, as ISO 8859-1; empty at first
         */
        boolean next(String reply, ByteBuffer request);
    }

    private static final class Conversation {
        final ByteBuffer request = ByteBuffer.allocateDirect(MAX_MESSAGE_BYTES);
        final ByteBuffer received = ByteBuffer.allocate(MAX_MESSAGE_BYTES);
        final SocketChannel channel;
        final Client client;
        long askedNanos;

        Conversation(SocketChannel channel, Client client) {
            this.channel = channel;
            this.client = client;
        }
    }

    private final Tally tally = new Tally(new TreeMap<>(), new TreeMap<>());

    private final Selector selector;
    private final InetSocketAddress address;
    private int waiting;

    private HttpLoad(Selector selector, InetSocketAddress address) {
        this.selector = selector;
        this.address = address;
    }

    private interface Driver {
        void drive(HttpLoad load) throws IOException;
    }

    private interface Listener {
        void answered(Conversation conversation, String reply) throws IOException;
    }

    /**
     * Each connection sends its next request when the last is answered, for {@code length}. Then
     * this waits for the replies that are still due.
     *
     * @param nextRequest puts the bytes of one request, at most 16 KiB
     */
    public static Tally run(
            URI server, int connections, Duration length, Consumer<ByteBuffer> nextRequest) {
        long end = System.nanoTime() + length.toNanos();
        Client client =
                (reply, request) -> {
                    nextRequest.accept(request);
                    return reply.isEmpty() || System.nanoTime() - end < 0;
                };
        return run(server, Collections.nCopies(connections, client));
    }

    /** Gives each client a connection, and returns when all have hung up. */
    public static Tally run(URI server, List<? extends Client> clients) {
        return on(server, load -> load.inTurn(clients));
    }

    /**
     * Sends at a fixed rate whatever the replies are, and repeats nothing. It opens a connection
     * when none is free, and falls behind only when the most that it may have are all waiting.
     */
    public static Tally atRate(
            URI server,
            double perSecond,
            int mostConnections,
            Duration length,
            Consumer<ByteBuffer> nextRequest) {
        Client client =
                (_, request) -> {
                    nextRequest.accept(request);
                    return true;
                };
        return on(server, load -> load.paced(client, perSecond, mostConnections, length));
    }

    private static Tally on(URI server, Driver driver) {
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), server.getPort());
        try (Selector selector = Selector.open()) {
            try {
                var load = new HttpLoad(selector, address);
                driver.drive(load);
                return load.tally;
            } finally {
                for (SelectionKey key : selector.keys()) {
                    key.channel().close();
                }
            }
        } catch (IOException e) {
            throw new Failure("The load on " + address + " broke off: " + e.getMessage(), e);
        }
    }

    private void inTurn(List<? extends Client> clients) throws IOException {
        for (Client client : clients) goOn(connect(client), "");
        awaitAll((conversation, reply) -> {
            // A 503, which a cold service may give, is met as a good client would: by
            // asking again.
            if (statusOf(reply) == 503
                    && System.nanoTime() - conversation.askedNanos < SILENCE_LIMIT.toNanos()) {
                conversation.request.rewind();
                send(conversation);
            } else {
                count(reply);
                goOn(conversation, reply);
            }
        });
    }

    private void paced(Client client, double perSecond, int mostConnections, Duration length)
            throws IOException {
        var free = new ArrayDeque<Conversation>();
        Listener listener =
                (conversation, reply) -> {
                    count(reply);
                    free.push(conversation);
                };
        long start = System.nanoTime();
        long sent = 0;
        for (long elapsed = 0; elapsed < length.toNanos(); elapsed = System.nanoTime() - start) {
            long due = Math.min((long) (elapsed * perSecond / 1e9), sent + MOST_AT_ONCE);
            for (; sent < due && waiting < mostConnections; sent++) {
                goOn(free.isEmpty() ? connect(client) : free.pop(), "");
            }
            listen(Duration.ofMillis(1), listener);
        }
        awaitAll(listener);
    }

    private Conversation connect(Client client) throws IOException {
        SocketChannel channel = SocketChannel.open(address);
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
        var conversation = new Conversation(channel, client);
        channel.register(selector, SelectionKey.OP_READ, conversation);
        return conversation;
    }

    private void awaitAll(Listener listener) throws IOException {
        while (waiting > 0) {
            if (!listen(SILENCE_LIMIT, listener)) {
                throw new IOException("no reply for " + SILENCE_LIMIT.toSeconds() + " s");
            }
        }
    }

    /** Whether anything arrived in time. */
    private boolean listen(Duration limit, Listener listener) throws IOException {
        if (selector.select(limit.toMillis()) == 0) return false;
        for (SelectionKey key : selector.selectedKeys()) {
            var conversation = (Conversation) key.attachment();
            String reply = receive(conversation.channel, conversation.received);
            if (reply != null) {
                waiting--;
                listener.answered(conversation, reply);
            }
        }
        selector.selectedKeys().clear();
        return true;
    }

    private void count(String reply) {
        tally.replies().merge(statusOf(reply), 1L, Long::sum);
        tally.examples().putIfAbsent(statusOf(reply), reply);
    }

    /** Sends the client's next request, or hangs up. */
    private void goOn(Conversation conversation, String reply) throws IOException {
        if (conversation.client.next(reply, conversation.request.clear())) {
            conversation.askedNanos = System.nanoTime();
            conversation.request.flip();
            send(conversation);
        } else {
            conversation.channel.close();
        }
    }

    /** The socket's buffer is empty, as the last request was answered, and is larger than this. */
    private void send(Conversation conversation) throws IOException {
        while (conversation.request.hasRemaining()) {
            conversation.channel.write(conversation.request);
        }
        waiting++;
    }

    /** The reply, once all of it has arrived. */
    private static @Nullable String receive(SocketChannel channel, ByteBuffer received)
            throws IOException {
        if (!received.hasRemaining() || channel.read(received) < 0) {
            throw new IOException("the connection closed, or a reply is longer than 16 KiB");
        }
        var reply =
                new String(
                        received.array(), received.arrayOffset(), received.position(), ISO_8859_1);
        if (!isWhole(reply)) {
            return null;
        }
        received.clear();
        return reply;
    }

    public static int statusOf(String reply) {
        return Integer.parseInt(reply, "HTTP/1.1 ".length(), "HTTP/1.1 200".length(), 10);
    }

    public static byte[] post(String path, String token, String key, String body) {
        return String.join(
                        "\r\n",
                        "POST /api/v1" + path + " HTTP/1.1",
                        "Host: 127.0.0.1",
                        "Accept: application/json",
                        "Authorization: Bearer " + token,
                        "Content-Type: application/json",
                        "Content-Length: " + body.getBytes(UTF_8).length,
                        "Idempotency-Key: " + key,
                        "",
                        body)
                .getBytes(UTF_8);
    }

    private static boolean isWhole(String reply) {
        int headEnd = reply.indexOf("\r\n\r\n");
        if (headEnd < 0) {
            return false;
        }
        String head = reply.substring(0, headEnd + 2).toLowerCase(Locale.ROOT);
        String lengthHeader = "\r\ncontent-length: ";
        int at = head.indexOf(lengthHeader);
        if (at < 0) {
            return !head.contains("\r\ntransfer-encoding: chunked")
                    || reply.endsWith("\r\n0\r\n\r\n");
        }
        at += lengthHeader.length();
        return reply.length()
                >= headEnd + 4 + Integer.parseInt(head, at, head.indexOf('\r', at), 10);
    }
}
