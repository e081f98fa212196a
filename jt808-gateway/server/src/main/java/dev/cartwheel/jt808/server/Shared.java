package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.Protocol;
import java.time.Clock;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What all the event loops of a server have in common.
 *
 * @param blocking runs calls to the registry
 * @param connections open on all loops, UDP peers included
 * @param splitBytes held for split messages on all loops
 */
record Shared(
        ServerSettings settings,
        Protocol protocol,
        Registry registry,
        Journal journal,
        Executor blocking,
        Clock clock,
        AtomicInteger connections,
        AtomicLong splitBytes) {}
