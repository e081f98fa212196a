package dev.cartwheel.jt808.server;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.messaging.Sender;
import dev.cartwheel.store.Loops;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.bootstrap.AbstractBootstrap;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** Listens for terminals on TCP and UDP, with epoll where the platform has it. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing a refused socket has no outcome to act on.
public final class TerminalServer implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(TerminalServer.class);
    private static final Duration DRAIN_PATIENCE = Duration.ofSeconds(3);

    /** About 70 reports: the most that one connection adds after reading should have paused. */
    private static final int READ_BYTES = 4096;

    private static final int DATAGRAM_BYTES = 65_535;

    private final ServerSettings settings;
    private final MeterRegistry metrics;
    private final Shared shared;
    private final Map<EventExecutor, Worker> workers = new HashMap<>();
    private final List<Channel> listeners = new ArrayList<>();
    private final List<ExecutorService> threads = new ArrayList<>();
    private volatile boolean running;

    public TerminalServer(
            ServerSettings settings,
            Protocol protocol,
            Registry registry,
            Sender sender,
            Loops loops,
            Clock clock,
            MeterRegistry metrics) {
        this.settings = settings;
        this.metrics = metrics;
        var journal = new Journal(sender, loops, settings.maxUnconfirmed().toBytes());
        this.shared =
                new Shared(
                        settings,
                        protocol,
                        registry,
                        journal,
                        Thread::startVirtualThread,
                        clock,
                        new AtomicInteger(),
                        new AtomicLong());
        Gauge.builder("cartwheel.terminal.connections", shared.connections()::get)
                .description("Open connections and UDP peers")
                .register(metrics);
        Gauge.builder("cartwheel.terminal.unconfirmed", journal::heldBytes)
                .baseUnit("bytes")
                .description("Messages waiting for Kafka")
                .register(metrics);
        Gauge.builder("cartwheel.terminal.split", shared.splitBytes()::get)
                .baseUnit("bytes")
                .description("Pieces of messages that are not yet whole")
                .register(metrics);
    }

    @Override
    public void start() {
        // The other half is for the journal, the producer and the kernel's side of the sockets.
        int halfTheCores = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        ExecutorService handshakes =
                Executors.newFixedThreadPool(
                        halfTheCores, new DefaultThreadFactory("terminal-tls", true));
        var wrappers = FirstBytes.Wrappers.of(settings, handshakes);
        EventLoopGroup acceptors = group("terminal-accept", settings.acceptThreads());
        EventLoopGroup io =
                group(
                        "terminal-io",
                        settings.ioThreads() > 0 ? settings.ioThreads() : halfTheCores);
        threads.addAll(List.of(acceptors, io, handshakes));
        io.forEach(loop -> workers.put(loop, new Worker(shared, loop, metrics)));
        running = true;
        for (int port : settings.ports()) {
            listeners.add(bind(tcp(acceptors, io, wrappers), port));
            bind(udp(io), port);
        }
        LOG.info(
                "Terminals connect to {} on TCP and UDP {} ({})",
                settings.address().getHostAddress(),
                settings.ports(),
                Epoll.isAvailable() ? "epoll" : "NIO");
    }

    /** Stops taking reports, and gives Kafka a moment to confirm those already taken. */
    @Override
    public void stop() {
        if (!running) {
            return;
        }
        running = false;
        listeners.forEach(listener -> listener.close().awaitUninterruptibly());
        onEachLoop(Worker::drain);
        long deadline = System.nanoTime() + DRAIN_PATIENCE.toNanos();
        while (shared.journal().heldBytes() > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        onEachLoop(Worker::closeAll);
        for (ExecutorService pool : threads) {
            if (pool instanceof EventLoopGroup group) {
                group.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
            } else {
                pool.shutdownNow();
            }
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private ServerBootstrap tcp(
            EventLoopGroup acceptors, EventLoopGroup io, FirstBytes.Wrappers wrappers) {
        return new ServerBootstrap()
                .group(acceptors, io)
                .channel(
                        Epoll.isAvailable()
                                ? EpollServerSocketChannel.class
                                : NioServerSocketChannel.class)
                .option(ChannelOption.SO_BACKLOG, settings.backlog())
                .childOption(ChannelOption.TCP_NODELAY, settings.tcpNoDelay())
                .childOption(ChannelOption.SO_KEEPALIVE, settings.keepAlive())
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR, new FixedRecvByteBufAllocator(READ_BYTES))
                .childHandler(
                        new ChannelInitializer<SocketChannel>() {
                            @Override
                            protected void initChannel(SocketChannel channel) {
                                accept(channel, wrappers);
                            }
                        });
    }

    private void accept(SocketChannel channel, FirstBytes.Wrappers wrappers) {
        Worker worker = workerOf(channel);
        var link = new TcpLink(worker, channel);
        if (link.open()) {
            channel.pipeline().addLast(new FirstBytes(wrappers, link, true), link);
        } else {
            worker.tally.closed(Tally.Close.TOO_MANY_CONNECTIONS);
            channel.close();
        }
    }

    private Bootstrap udp(EventLoopGroup io) {
        return new Bootstrap()
                .group(io)
                .channel(
                        Epoll.isAvailable() ? EpollDatagramChannel.class : NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, 4 << 20)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(DATAGRAM_BYTES).maxMessagesPerRead(64))
                .handler(
                        new ChannelInitializer<DatagramChannel>() {
                            @Override
                            protected void initChannel(DatagramChannel channel) {
                                channel.pipeline().addLast(new UdpPort(workerOf(channel), channel));
                            }
                        });
    }

    private Channel bind(AbstractBootstrap<?, ?> bootstrap, int port) {
        ChannelFuture bound = bootstrap.bind(settings.address(), port).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            stop();
            throw new IllegalStateException(
                    "Cannot listen for terminals on "
                            + settings.address().getHostAddress()
                            + ":"
                            + port,
                    bound.cause());
        }
        return bound.channel();
    }

    private Worker workerOf(Channel channel) {
        return requireNonNull(workers.get(channel.eventLoop()));
    }

    private void onEachLoop(Consumer<Worker> task) {
        workers.forEach(
                (loop, worker) -> loop.submit(() -> task.accept(worker)).awaitUninterruptibly());
    }

    private static EventLoopGroup group(String name, int threads) {
        return new MultiThreadIoEventLoopGroup(
                threads,
                new DefaultThreadFactory(name),
                Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }
}
