package dev.cartwheel.messaging.wakeup;

import dev.cartwheel.store.Loop;
import dev.cartwheel.store.Loops;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RTopic;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;

/**
 * Carries hints to a service's other instances through Redis. A hint may be lost, so whoever
 * listens must also poll. Telling never blocks, and never fails.
 */
public final class Wakeups {
    private static final int MAX_UNSENT_IDS = 10_000;

    private final RedissonClient redis;
    private final Loops loops;
    private final String service;
    private final String instance = UUID.randomUUID().toString();

    Wakeups(RedissonClient redis, Loops loops, String service) {
        this.redis = redis;
        this.loops = loops;
        this.service = service;
    }

    /**
     * @param listener gets the ids that other instances tell; it must not block
     */
    public Channel open(String name, Consumer<List<Long>> listener) {
        return new Channel(name, listener);
    }

    /** One kind of hint. A message is the sender's name and then ids, separated by spaces. */
    public final class Channel {
        private final String name;
        private final Consumer<List<Long>> listener;
        private final BlockingQueue<Long> unsent = new ArrayBlockingQueue<>(MAX_UNSENT_IDS);
        private final AtomicBoolean told = new AtomicBoolean();
        private final Loop loop;
        private @Nullable RTopic subscribed;

        private Channel(String name, Consumer<List<Long>> listener) {
            this.name = name;
            this.listener = listener;
            this.loop = loops.add("wakeups-" + name, this::publish);
        }

        public void tell(Collection<Long> ids) {
            ids.forEach(unsent::offer);
            told.set(true);
            loop.wake();
        }

        private Duration publish() {
            if (subscribed == null) {
                // Once subscribed, Redisson itself subscribes again after each reconnection.
                RTopic topic =
                        redis.getTopic(
                                "cartwheel:wakeups:" + service + ":" + name, StringCodec.INSTANCE);
                topic.addListener(String.class, (_, message) -> hear(message));
                subscribed = topic;
            }
            if (told.getAndSet(false)) {
                List<Long> ids = new ArrayList<>();
                unsent.drainTo(ids);
                var message = new StringBuilder(instance);
                ids.forEach(id -> message.append(' ').append(id));
                subscribed.publish(message.toString());
            }
            return Loops.UNTIL_WOKEN;
        }

        private void hear(String message) {
            if (!message.startsWith(instance)) {
                listener.accept(
                        Arrays.stream(message.split(" ", -1)).skip(1).map(Long::valueOf).toList());
            }
        }
    }
}
