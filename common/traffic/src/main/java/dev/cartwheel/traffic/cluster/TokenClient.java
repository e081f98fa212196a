package dev.cartwheel.traffic.cluster;

import dev.cartwheel.web.servlet.Public;
import io.swagger.v3.oas.annotations.Hidden;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Renews this instance's grants in the background, and answers others while it is the server. */
@Hidden
@RestController
public final class TokenClient implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(TokenClient.class);
    private static final String PATH = Peers.PATH + "/tokens";
    private static final long RENEWAL_MS = 200;

    private final TokenServer server = new TokenServer();
    private final Allowances allowances = Allowances.ofThisProcess();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(
                    Thread.ofPlatform().name("token-client").daemon().factory());
    private final Peers peers;
    private boolean served = true;

    @SuppressWarnings("FutureReturnValueIgnored")
    public TokenClient(Peers peers) {
        this.peers = peers;
        allowances.countInstancesWith(() -> peers.all().size());
        timer.scheduleWithFixedDelay(this::renew, RENEWAL_MS, RENEWAL_MS, TimeUnit.MILLISECONDS);
    }

    @Public
    @PostMapping(PATH)
    TokenServer.Grants grant(
            @RequestHeader(name = Peers.SECRET, defaultValue = "") String secret,
            @RequestBody TokenServer.Request request) {
        peers.requirePeer(secret);
        return server.grant(request, System.nanoTime());
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void renew() {
        Map<Long, TokenServer.Want> wants = allowances.wants();
        if (wants.isEmpty()) {
            return;
        }
        Peers.Peer chosen = peers.tokenServer();
        var request = new TokenServer.Request(peers.self().address(), peers.all().size(), wants);
        try {
            allowances.accept(
                    chosen.equals(peers.self())
                            ? server.grant(request, System.nanoTime())
                            : peers.ask(
                                            chosen,
                                            PATH,
                                            request,
                                            TokenServer.Grants.class,
                                            TokenServer.GRANT_LIFE)
                                    .join());
            served = true;
        } catch (CompletionException e) {
            if (served) {
                log.warn(
                        "Keeping to an equal share: the token server at {} failed with {}",
                        chosen.address(),
                        e.getMessage());
            }
            served = false;
        }
    }
}
