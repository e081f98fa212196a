package dev.cartwheel.gateway.forwarding;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * @param responseTimeout the longest silence of a service; leaves room for "Prefer: wait=30"
 * @param connections to one instance; a request costs a service ten times the memory that it costs
 *     here
 * @param waiting requests that may queue for a connection to one instance
 * @param maxBody of a request, except on a route whose metadata says "csv"
 */
@ConfigurationProperties("cartwheel.forwarding")
record ForwardingSettings(
        @DefaultValue("1s") Duration connectTimeout,
        @DefaultValue("45s") Duration responseTimeout,
        @DefaultValue("1024") int connections,
        @DefaultValue("4096") int waiting,
        @DefaultValue("1MB") DataSize maxBody) {}
