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
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Closed-loop HTTP/1.1 load on loopback: each connection sends its next request when the last is
 * answered. It shares the cores with what it measures, so it is one thread making one write and one
 * read a request; an HTTP client library would cost as much as the gateway.
 */
public final class HttpLoad {

    private static final int MAX_MESSAGE_BYTES = 16 * 1024;
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(60);

    /**
     * @param replies how many had each status
     * @param examples the first reply with each status
     */
    public record Tally(Map<Integer, Long> replies, Map<Integer, String> examples) {

        /** The number of replies, or a failure that quotes one with another status. */
        public long requireOnly(int status) {
            examples.forEach(
                    (other, example) -> {
                        if (other != status) {
                            throw new Failure(
                                    "Replies by status were %s, such as:%n%s"
                                            .formatted(replies, example));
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
        final Client client;
        long askedNanos;

        Conversation(Client client) {
            this.client = client;
        }
    }

    private final Tally tally = new Tally(new TreeMap<>(), new TreeMap<>());

    private HttpLoad() {}

    /**
     * Sends for {@code length}, then waits for the replies that are still due.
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
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), server.getPort());
        try (Selector selector = Selector.open()) {
            try {
                return new HttpLoad().drive(selector, address, clients);
            } finally {
                for (SelectionKey key : selector.keys()) {
                    key.channel().close();
                }
            }
        } catch (IOException e) {
            throw new Failure("The load on " + address + " broke off: " + e.getMessage(), e);
        }
    }

    private Tally drive(
            Selector selector, InetSocketAddress address, List<? extends Client> clients)
            throws IOException {
        int waiting = 0;
        for (Client client : clients) {
            SocketChannel channel = SocketChannel.open(address);
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            var conversation = new Conversation(client);
            channel.register(selector, SelectionKey.OP_READ, conversation);
            if (goOn(channel, conversation, "")) waiting++;
        }
        while (waiting > 0) {
            if (selector.select(SILENCE_LIMIT.toMillis()) == 0) {
                throw new IOException("no reply for " + SILENCE_LIMIT.toSeconds() + " s");
            }
            for (SelectionKey key : selector.selectedKeys()) {
                var channel = (SocketChannel) key.channel();
                var conversation = (Conversation) key.attachment();
                String reply = receive(channel, conversation.received);
                if (reply != null && !answered(channel, conversation, reply)) waiting--;
            }
            selector.selectedKeys().clear();
        }
        return tally;
    }

    /** A 503, which a cold service may give, is met as a good client would: by asking again. */
    private boolean answered(SocketChannel channel, Conversation conversation, String reply)
            throws IOException {
        int status = statusOf(reply);
        if (status == 503
                && System.nanoTime() - conversation.askedNanos < SILENCE_LIMIT.toNanos()) {
            send(channel, conversation.request.rewind());
            return true;
        }
        tally.replies().merge(status, 1L, Long::sum);
        tally.examples().putIfAbsent(status, reply);
        return goOn(channel, conversation, reply);
    }

    /** Sends the client's next request, or hangs up and returns false. */
    private static boolean goOn(SocketChannel channel, Conversation conversation, String reply)
            throws IOException {
        if (!conversation.client.next(reply, conversation.request.clear())) {
            channel.close();
            return false;
        }
        conversation.askedNanos = System.nanoTime();
        send(channel, conversation.request.flip());
        return true;
    }

    /** The socket's buffer is empty, as the last request was answered, and is larger than this. */
    private static void send(SocketChannel channel, ByteBuffer request) throws IOException {
        while (request.hasRemaining()) {
            channel.write(request);
        }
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

    /**
     * A JSON POST up to the value of its Idempotency-Key, which a blank line and the body must
     * follow.
     */
    public static String postUpToKey(String path, String token, String body) {
        return String.join(
                "\r\n",
                "POST /api/v1" + path + " HTTP/1.1",
                "Host: 127.0.0.1",
                "Accept: application/json",
                "Authorization: Bearer " + token,
                "Content-Type: application/json",
                "Content-Length: " + body.getBytes(UTF_8).length,
                "Idempotency-Key: ");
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
