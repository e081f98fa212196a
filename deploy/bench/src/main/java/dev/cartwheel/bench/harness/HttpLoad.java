package dev.cartwheel.bench.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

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

    private final ByteBuffer request = ByteBuffer.allocateDirect(MAX_MESSAGE_BYTES);
    private final Tally tally = new Tally(new TreeMap<>(), new TreeMap<>());
    private final Consumer<ByteBuffer> nextRequest;

    private HttpLoad(Consumer<ByteBuffer> nextRequest) {
        this.nextRequest = nextRequest;
    }

    /**
     * Sends for {@code length}, then waits for the replies that are still due.
     *
     * @param nextRequest puts the bytes of one request, at most 16 KiB
     */
    public static Tally run(
            URI server, int connections, Duration length, Consumer<ByteBuffer> nextRequest) {
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), server.getPort());
        try (Selector selector = Selector.open()) {
            try {
                return new HttpLoad(nextRequest).drive(selector, address, connections, length);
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
            Selector selector, InetSocketAddress address, int connections, Duration length)
            throws IOException {
        long end = System.nanoTime() + length.toNanos();
        for (int i = 0; i < connections; i++) {
            SocketChannel channel = SocketChannel.open(address);
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            channel.register(
                    selector, SelectionKey.OP_READ, ByteBuffer.allocate(MAX_MESSAGE_BYTES));
            send(channel);
        }
        int waiting = connections;
        while (waiting > 0) {
            if (selector.select(SILENCE_LIMIT.toMillis()) == 0) {
                throw new IOException("no reply for " + SILENCE_LIMIT.toSeconds() + " s");
            }
            boolean more = System.nanoTime() - end < 0;
            for (SelectionKey key : selector.selectedKeys()) {
                var channel = (SocketChannel) key.channel();
                if (!receive(channel, (ByteBuffer) key.attachment())) {
                    continue;
                }
                if (more) {
                    send(channel);
                } else {
                    channel.close();
                    waiting--;
                }
            }
            selector.selectedKeys().clear();
        }
        return tally;
    }

    private void send(SocketChannel channel) throws IOException {
        nextRequest.accept(request.clear());
        // The socket's buffer is empty, as the last request was answered, and is larger than this.
        for (request.flip(); request.hasRemaining(); ) {
            channel.write(request);
        }
    }

    /** Returns whether a whole reply has now arrived. */
    private boolean receive(SocketChannel channel, ByteBuffer received) throws IOException {
        if (!received.hasRemaining() || channel.read(received) < 0) {
            throw new IOException("the connection closed, or a reply is longer than 16 KiB");
        }
        var reply =
                new String(
                        received.array(), received.arrayOffset(), received.position(), ISO_8859_1);
        if (!isWhole(reply)) {
            return false;
        }
        int status = Integer.parseInt(reply, "HTTP/1.1 ".length(), "HTTP/1.1 200".length(), 10);
        tally.replies().merge(status, 1L, Long::sum);
        tally.examples().putIfAbsent(status, reply);
        received.clear();
        return true;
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
