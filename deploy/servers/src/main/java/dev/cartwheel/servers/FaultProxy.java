package dev.cartwheel.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A TCP proxy between two loopback ports that fails on demand.
 *
 * <p>The COMMIT faults need an unencrypted MySQL link, which {@link Schema#through} gives. Each
 * strikes once, at the first transaction that sends a {@code marker} from then on: part of a
 * statement or a value, such as an idempotency key. The empty marker matches any transaction. One
 * is armed at a time.
 */
public final class FaultProxy implements AutoCloseable {
    /** A whole MySQL query packet: header, command, maybe an empty list of attributes, text. */
    private static final Pattern COMMIT = Pattern.compile("(?is).{4}\\x03(\\x00\\x01)?commit");

    private final ServerSocket listener;
    private final int targetPort;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private volatile boolean refusing;
    private volatile Duration delay = Duration.ZERO;
    private volatile @Nullable CommitFault armed;

    private FaultProxy(int targetPort) throws IOException {
        this.targetPort = targetPort;
        this.listener = new ServerSocket(0, 256, Loopback.ADDRESS);
    }

    public static FaultProxy to(int targetPort) {
        try {
            var proxy = new FaultProxy(targetPort);
            Thread.startVirtualThread(proxy::acceptAll);
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** {@code host:port}. */
    public String address() {
        return Loopback.HOST + ":" + port();
    }

    /** Breaks every open connection. New ones work. */
    public void cut() {
        links.forEach(Link::close);
    }

    /** Breaks every open connection, and each new one until {@link #restore}. */
    public void refuse() {
        refusing = true;
        cut();
    }

    /** Holds back whatever clients send by this long, until {@link #restore}. */
    public void delay(Duration delay) {
        this.delay = delay;
    }

    /** Ends every fault. */
    public void restore() {
        refusing = false;
        delay = Duration.ZERO;
        CommitFault fault = armed;
        if (fault != null) fault.release();
        armed = null;
    }

    /** The transaction commits, but the client's connection breaks in place of the reply. */
    public CommitFault dropCommitReply(String marker) {
        return arm(Kind.DROP_REPLY, marker);
    }

    /** The connection breaks in place of the COMMIT, so the transaction is rolled back. */
    public CommitFault dropCommit(String marker) {
        return arm(Kind.DROP_REQUEST, marker);
    }

    /**
     * The COMMIT reaches the server only after {@link CommitFault#release}, even if the client has
     * given up by then. Until then the transaction stays open and keeps its locks.
     */
    public CommitFault holdCommit(String marker) {
        return arm(Kind.HOLD_REQUEST, marker);
    }

    @Override
    public void close() {
        closeQuietly(listener);
        cut();
        restore();
    }

    private CommitFault arm(Kind kind, String marker) {
        var fault = new CommitFault(kind, new String(marker.getBytes(UTF_8), ISO_8859_1));
        armed = fault;
        return fault;
    }

    private void acceptAll() {
        try {
            while (true) {
                var link = new Link(listener.accept());
                links.add(link);
                if (refusing) link.close();
                else Thread.startVirtualThread(link::forwardRequests);
            }
        } catch (IOException _) {
            closeQuietly(listener);
        }
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException _) {
            // Broken is what was asked for.
        }
    }

    private enum Kind {
        HOLD_REQUEST,
        DROP_REQUEST,
        DROP_REPLY
    }

    /** A fault that waits for its COMMIT. */
    public static final class CommitFault {
        private final Kind kind;
        private final String marker;
        private final AtomicBoolean claimed = new AtomicBoolean();
        private final CountDownLatch released = new CountDownLatch(1);
        private volatile boolean struck;

        private CommitFault(Kind kind, String marker) {
            this.kind = kind;
            this.marker = marker;
        }

        /** Whether the COMMIT has been held or dropped, or its reply dropped. */
        public boolean hasStruck() {
            return struck;
        }

        public void release() {
            released.countDown();
        }

        private void hold() throws InterruptedException {
            struck = true;
            released.await();
        }
    }

    private final class Link {
        private final Socket client;
        private final Socket server = new Socket();
        private volatile @Nullable CommitFault replyFault;
        private @Nullable CommitFault marked;
        private String previous = "";

        Link(Socket client) {
            this.client = client;
        }

        void forwardRequests() {
            try {
                server.connect(new InetSocketAddress(Loopback.ADDRESS, targetPort));
                server.setTcpNoDelay(true);
                client.setTcpNoDelay(true);
                Thread.startVirtualThread(this::forwardReplies);
                byte[] buffer = new byte[65536];
                for (int n; (n = client.getInputStream().read(buffer)) > 0; ) {
                    CommitFault fault = faultFor(buffer, n);
                    if (fault != null && fault.kind == Kind.DROP_REQUEST) {
                        fault.struck = true;
                        close();
                        return;
                    }
                    if (fault != null && fault.kind == Kind.HOLD_REQUEST) fault.hold();
                    else replyFault = fault;
                    if (delay.isPositive()) Thread.sleep(delay);
                    server.getOutputStream().write(buffer, 0, n);
                }
                // The server may still be answering what it was sent last.
                server.shutdownOutput();
            } catch (IOException | InterruptedException _) {
                close();
            }
        }

        private void forwardReplies() {
            try {
                byte[] buffer = new byte[65536];
                for (int n; (n = server.getInputStream().read(buffer)) > 0; ) {
                    CommitFault fault = replyFault;
                    if (fault != null) {
                        fault.struck = true;
                        break;
                    }
                    client.getOutputStream().write(buffer, 0, n);
                }
            } catch (IOException _) {
                // One side has gone, and the other is told by closing.
            }
            close();
        }

        private @Nullable CommitFault faultFor(byte[] buffer, int length) {
            CommitFault fault = armed;
            if (fault == null || fault.claimed.get()) return null;
            String bytes = new String(buffer, 0, length, ISO_8859_1);
            // A marker may straddle two reads.
            if ((previous + bytes).contains(fault.marker)) marked = fault;
            previous = bytes;
            boolean hit = marked == fault && COMMIT.matcher(bytes).matches();
            return hit && fault.claimed.compareAndSet(false, true) ? fault : null;
        }

        void close() {
            links.remove(this);
            closeQuietly(client);
            closeQuietly(server);
        }
    }
}
