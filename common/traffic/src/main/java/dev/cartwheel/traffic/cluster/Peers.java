package dev.cartwheel.traffic.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.alibaba.cloud.nacos.NacosDiscoveryProperties;
import com.alibaba.nacos.api.exception.NacosException;
import com.alibaba.nacos.api.naming.NamingService;
import com.alibaba.nacos.api.naming.pojo.Instance;
import dev.cartwheel.runtime.Directory;
import dev.cartwheel.runtime.OwnAddress;
import dev.cartwheel.traffic.Http;
import dev.cartwheel.web.Problem;
import java.net.URI;
import java.net.http.HttpRequest;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.web.server.context.WebServerInitializedEvent;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.context.event.EventListener;
import tools.jackson.databind.ObjectMapper;

/**
 * Every process that has the same rules as this one. Each lists itself in Nacos under {@code
 * traffic.SERVICE}, whatever its role and whether or not requests are routed to it.
 *
 * <p>They talk through their API ports, and the gateway's is public. So each puts a secret in its
 * listing and answers only to that: whoever can read it can reach the rules in Nacos too.
 */
public final class Peers {
    public static final String PATH = "/internal/traffic";
    public static final String SECRET = "Peer-Secret";

    private static final Logger log = LoggerFactory.getLogger(Peers.class);
    private static final ObjectMapper JSON = new ObjectMapper();

    /**
     * @param address {@code host:port}
     * @param name its service or role, such as sale-service
     * @param certificate the fingerprint of the one on its port; empty for plain HTTP
     */
    public record Peer(String address, String name, String secret, String certificate) {}

    private final NamingService nacos;
    private final NacosDiscoveryProperties settings;
    private final String listing;
    private final String host;
    private final Supplier<List<ServiceInstance>> listed;
    private final Instance entry = new Instance();
    private final PeerTls tls = new PeerTls(this::isListed);
    private volatile Peer self;

    public Peers(
            String service,
            String name,
            NamingService nacos,
            NacosDiscoveryProperties settings,
            Directory directory,
            OwnAddress address,
            String certificate) {
        this.nacos = nacos;
        this.settings = settings;
        this.listing = "traffic." + service;
        this.host = address.reachable(settings.getIp());
        this.listed = directory.watch(listing);
        this.self =
                new Peer(Http.authority(host, 0), name, UUID.randomUUID().toString(), certificate);
    }

    public Peer self() {
        return self;
    }

    /** By address. While Nacos is down, those last seen. */
    public List<Peer> all() {
        Map<String, Peer> byAddress = new TreeMap<>();
        for (ServiceInstance other : listed.get()) {
            String address = Http.authority(other.getHost(), other.getPort());
            Map<String, String> about = requireNonNullElse(other.getMetadata(), Map.of());
            byAddress.put(
                    address,
                    new Peer(
                            address,
                            about.getOrDefault("name", ""),
                            about.getOrDefault("secret", ""),
                            about.getOrDefault("certificate", "")));
        }
        byAddress.put(self.address(), self);
        return List.copyOf(byAddress.values());
    }

    /** All see the same list, so all choose the same one; when it leaves, the next takes over. */
    public Peer tokenServer() {
        return all().getFirst();
    }

    public void requirePeer(String secret) {
        if (!MessageDigest.isEqual(secret.getBytes(UTF_8), self.secret().getBytes(UTF_8))) {
            throw Problem.notFound("route");
        }
    }

    public <T> CompletableFuture<T> ask(
            Peer peer, String path, Object question, Class<T> answer, Duration patience) {
        boolean plain = peer.certificate().isEmpty();
        String origin = (plain ? "http://" : "https://") + peer.address();
        return CompletableFuture.completedFuture(peer)
                .thenCompose(_ ->
                        Http.send(
                                plain ? Http.plain() : tls.client(),
                                HttpRequest.newBuilder(URI.create(origin + path))
                                        .header(SECRET, peer.secret())
                                        .header("Content-Type", "application/json")
                                        .POST(
                                                HttpRequest.BodyPublishers.ofString(
                                                        JSON.valueToTree(question).toString())),
                                patience))
                .thenApply(body -> {
                    return JSON.readValue(body, answer);
                });
    }

    private boolean isListed(String certificate) {
        return all().stream().anyMatch(peer -> peer.certificate().equals(certificate));
    }

    @EventListener
    void join(WebServerInitializedEvent started) {
        if (started.getApplicationContext().getServerNamespace() != null) {
            return; // The management port.
        }
        int port = started.getWebServer().getPort();
        self = new Peer(Http.authority(host, port), self.name(), self.secret(), self.certificate());
        entry.setIp(host);
        entry.setPort(port);
        entry.addMetadata("name", self.name());
        entry.addMetadata("secret", self.secret());
        entry.addMetadata("certificate", self.certificate());
        try {
            nacos.registerInstance(listing, settings.getGroup(), entry);
        } catch (NacosException e) {
            log.warn("Nacos is unreachable; this instance joins {} when it returns", listing);
        }
    }
}
