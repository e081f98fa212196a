package dev.cartwheel.jt808.server;

import dev.cartwheel.jt808.protocol.frame.Reassembler;
import java.io.File;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The settings under {@code cartwheel.terminals}.
 *
 * @param ports each takes TCP and UDP
 * @param ioThreads event loops; 0 for one to every two processors
 * @param lenient also accept an unescaped 7D or a wrong length field, if the checksum holds
 * @param trustedProxies addresses or CIDR blocks that may send a PROXY header
 * @param maxUnconfirmed reports waiting for Kafka, past which reading pauses
 */
@ConfigurationProperties("cartwheel.terminals")
public record ServerSettings(
        @DefaultValue("127.0.0.1") InetAddress address,
        @DefaultValue("7611") List<Integer> ports,
        @DefaultValue("4096") int backlog,
        @DefaultValue("true") boolean tcpNoDelay,
        @DefaultValue("true") boolean keepAlive,
        @DefaultValue("1") int acceptThreads,
        @DefaultValue("0") int ioThreads,
        @DefaultValue("50000") int maxConnections,
        @DefaultValue("5m") Duration idleTimeout,
        @DefaultValue("30s") Duration authTimeout,
        @DefaultValue("false") boolean lenient,
        @DefaultValue List<String> trustedProxies,
        @Nullable Tls tls,
        @DefaultValue("16MB") DataSize maxUnconfirmed,
        @DefaultValue Split split) {

    /** PEM files: the certificate chain, and its PKCS #8 key. */
    public record Tls(File certificate, File privateKey) {}

    /**
     * Bounds on split messages from terminals.
     *
     * @param maxBytes held for one terminal
     * @param maxTotalBytes held for all of them
     * @param patience the silence after which missing pieces are asked for
     */
    public record Split(
            @DefaultValue("2MB") DataSize maxBytes,
            @DefaultValue("64MB") DataSize maxTotalBytes,
            @DefaultValue("4") int maxMessages,
            @DefaultValue("10s") Duration patience,
            @DefaultValue("3") int requests,
            @DefaultValue("10m") Duration maxAge) {

        /** A joined message is one Kafka record, in hex. */
        private static final DataSize LARGEST = DataSize.ofMegabytes(7);

        public Split {
            if (maxBytes.compareTo(LARGEST) > 0) {
                throw new IllegalArgumentException("split.max-bytes can be 7MB at most");
            }
        }

        public Reassembler.Limits limits() {
            return new Reassembler.Limits(
                    (int) maxBytes.toBytes(), maxMessages, patience, requests, maxAge);
        }
    }
}
