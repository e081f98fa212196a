package dev.cartwheel.gateway.edge;

import dev.cartwheel.gateway.forwarding.Upstreams;
import dev.cartwheel.runtime.observe.Requests;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;
import reactor.netty.NettyPipeline;

/** Bounds how many clients are connected, and for how long one may be silent. */
@Component
@SuppressWarnings("FutureReturnValueIgnored")
final class ClientConnections implements WebServerFactoryCustomizer<NettyReactiveWebServerFactory> {

    /**
     * @param idleTimeout must exceed the time that a service may take to answer
     */
    @ConfigurationProperties("cartwheel.clients")
    record Settings(
            @DefaultValue("20000") int connections, @DefaultValue("75s") Duration idleTimeout) {}

    private final BareErrors bareErrors = new BareErrors();
    private final AtomicInteger open = new AtomicInteger();
    private final Settings settings;
    private final Upstreams upstreams;
    private final Requests requests;

    ClientConnections(
            Settings settings, MeterRegistry metrics, Upstreams upstreams, Requests requests) {
        this.upstreams = upstreams;
        this.requests = requests;
        this.settings = settings;
        Gauge.builder("cartwheel.gateway.connections", open::get)
                .description("Open connections of clients")
                .register(metrics);
    }

    @Override
    public void customize(NettyReactiveWebServerFactory factory) {
        factory.addServerCustomizers(
                server -> server.doOnChannelInit((_, channel, _) -> accept(channel)));
    }

    private void accept(Channel channel) {
        ChannelPipeline pipeline = channel.pipeline();
        pipeline.addFirst(closeWhenIdle());
        // With HTTP/2 on, the codec is chosen later.
        if (pipeline.get(NettyPipeline.HttpCodec) != null) {
            pipeline.addAfter(NettyPipeline.HttpCodec, null, bareErrors);
            var open = new OpenRequests();
            pipeline.addAfter(NettyPipeline.HttpCodec, null, open);
            pipeline.addAfter(
                    NettyPipeline.HttpCodec,
                    null,
                    new Shedding(
                            () -> open.isIdle() && upstreams.sheds("order-service"),
                            () ->
                                    requests.finished(
                                            "orders", "POST", 503, System.nanoTime(), null)));
        }
        channel.closeFuture().addListener(_ -> open.decrementAndGet());
        if (open.incrementAndGet() > settings.connections()) {
            channel.close();
        }
    }

    /** Reactor Netty's own idle timeout adds and removes a handler at every request. */
    private IdleStateHandler closeWhenIdle() {
        return new IdleStateHandler(
                0, 0, settings.idleTimeout().toMillis(), TimeUnit.MILLISECONDS) {
            @Override
            protected void channelIdle(ChannelHandlerContext context, IdleStateEvent event) {
                context.close();
            }
        };
    }
}
