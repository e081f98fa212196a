package dev.cartwheel.bench.terminals;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.bench.harness.Contender.Run;
import dev.cartwheel.bench.harness.Stopwatch;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.jt808.protocol.frame.FrameWriter;
import dev.cartwheel.servers.Failure;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/**
 * Closed-loop reports on one thread: each terminal sends another as soon as one is acknowledged.
 * The simulator keeps time and resends, which would cost more CPU than the server under test.
 */
final class ReportLoad implements Closeable {
    private static final long FIRST_NUMBER = 13_800_000_000L;
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(30);

    /** After this long a server may have ended the connections as idle. */
    private static final Duration IDLE_LIMIT = Duration.ofMinutes(1);

    private static final int BUFFER_BYTES = 64 << 10;

    private final List<Van> vans;
    private final int inFlight;
    private final FrameReader reader = FrameReader.strict();
    private final FrameWriter writer = new FrameWriter();
    private final ByteBuf in = Unpooled.directBuffer(BUFFER_BYTES);
    private final ByteBuf out = Unpooled.directBuffer(BUFFER_BYTES);

    private final Selector selector;
    private long reconnectAtNanos = System.nanoTime();

    private static final class Link {
        final Van van;
        final SocketChannel channel;
        byte[] unfinished = new byte[0];

        Link(Van van, SocketChannel channel) {
            this.van = van;
            this.channel = channel;
        }
    }

    ReportLoad(int connections, int inFlight) {
        this.vans =
                LongStream.range(0, connections).mapToObj(n -> new Van(FIRST_NUMBER + n)).toList();
        this.inFlight = inFlight;
        try {
            this.selector = Selector.open();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Van> vans() {
        return vans;
    }

    /**
     * Measures from the first report to the last acknowledgement. Signing in is not counted.
     *
     * @param server the one among the processes whose CPU a report is the run's value
     */
    Run run(
            InetSocketAddress address,
            Duration length,
            Map<String, ProcessHandle> processes,
            String server) {
        try {
            if (System.nanoTime() - reconnectAtNanos >= 0) {
                hangUp();
                signIn(address);
            }
            long before = acknowledged();
            var stopwatch = new Stopwatch(processes);
            report(length);
            Stopwatch.Spent spent = stopwatch.stop();
            reconnectAtNanos = System.nanoTime() + IDLE_LIMIT.toNanos();
            long reports = acknowledged() - before;
            double micros = requireNonNull(spent.cpu().get(server)).toNanos() / 1e3;
            return new Run(micros / reports, reports, spent)
                    .with("reports/s", Run.perSecond(reports, spent).value());
        } catch (IOException e) {
            throw new Failure("The load on " + address + " failed: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() throws IOException {
        try (selector) {
            hangUp();
        }
    }

    private void hangUp() throws IOException {
        for (SelectionKey key : selector.keys()) {
            key.channel().close();
        }
        // Closed channels leave the selector at its next selection.
        selector.selectNow();
    }

    private void signIn(InetSocketAddress address) throws IOException {
        for (Van van : vans) {
            SocketChannel channel = SocketChannel.open(address);
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            var link = new Link(van, channel);
            channel.register(selector, SelectionKey.OP_READ, link);
            writer.write(out, van.register());
            send(link, 0);
        }
        exchange(0, this::nothingIsAwaited);
    }

    private void report(Duration length) throws IOException {
        long end = System.nanoTime() + length.toNanos();
        for (SelectionKey key : selector.keys()) {
            send((Link) key.attachment(), inFlight);
        }
        exchange(inFlight, () -> System.nanoTime() - end >= 0);
        exchange(0, this::nothingIsAwaited);
    }

    private void exchange(int window, BooleanSupplier done) throws IOException {
        while (!done.getAsBoolean()) {
            if (selector.select(SILENCE_LIMIT.toMillis()) == 0) {
                throw new IOException("no reply for " + SILENCE_LIMIT.toSeconds() + " s");
            }
            for (SelectionKey key : selector.selectedKeys()) {
                var link = (Link) key.attachment();
                receive(link);
                send(link, window);
            }
            selector.selectedKeys().clear();
        }
    }

    private void receive(Link link) throws IOException {
        in.clear().writeBytes(link.unfinished);
        if (in.writeBytes(link.channel, in.writableBytes()) < 0) {
            throw new IOException("the server closed the connection of " + link.van.number());
        }
        while (in.isReadable()) {
            FrameReader.Outcome found = reader.next(in);
            if (found == FrameReader.Outcome.INCOMPLETE) {
                break;
            } else if (found != FrameReader.Outcome.FRAME) {
                throw new IOException("in a reply, " + found.description());
            }
            link.van
                    .hear(Protocol.standard().decode(reader.frame()))
                    .ifPresent(next -> writer.write(out, next));
        }
        link.unfinished = ByteBufUtil.getBytes(in);
    }

    private void send(Link link, int window) throws IOException {
        while (link.van.awaited() < window) {
            writer.write(out, link.van.report());
        }
        // The socket's buffer is larger than everything that can be in flight.
        while (out.isReadable()) {
            out.readBytes(link.channel, out.readableBytes());
        }
        out.clear();
    }

    private boolean nothingIsAwaited() {
        return vans.stream().allMatch(van -> van.awaited() == 0);
    }

    private long acknowledged() {
        return vans.stream().mapToLong(Van::acknowledged).sum();
    }
}
