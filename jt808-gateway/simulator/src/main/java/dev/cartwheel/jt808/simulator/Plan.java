package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** What a simulated fleet does. Set what differs from the defaults, then {@link #start()}. */
public final class Plan {
    /** Where the default routes lie: Hangzhou. */
    public static final Route.Waypoint HOME = new Route.Waypoint(30.25, 120.15);

    static final int MAX_TERMINALS = 60_000;
    static final int MAX_RECORDED = 100_000;

    final InetSocketAddress gateway;
    int terminals = 1;
    long firstNumber = 13_800_000_000L;
    List<Version> versions = List.of(Version.V2013);
    boolean udp;
    Duration interval = Duration.ofSeconds(1);
    int window = 16;
    long reportsEach = Long.MAX_VALUE;
    Duration resendAfter = Duration.ofSeconds(5);
    boolean recording;
    @Nullable Instant firstReportTime;
    @Nullable String authCode;
    @Nullable SSLContext tls;
    IntFunction<Route> routes = index -> Route.around(HOME, 40, index);

    private Plan(InetSocketAddress gateway) {
        this.gateway = gateway;
    }

    /** By default one 2013 terminal, numbered 13800000000, reports over TCP once a second. */
    public static Plan forGateway(InetSocketAddress gateway) {
        return new Plan(gateway);
    }

    public Plan terminals(int count) {
        require(
                count >= 1 && count <= MAX_TERMINALS,
                "there must be 1 to " + MAX_TERMINALS + " terminals");
        terminals = count;
        return this;
    }

    /** The number of the first terminal; the others count up from it. */
    public Plan firstNumber(long number) {
        require(
                number > 0 && number <= Long.MAX_VALUE - MAX_TERMINALS,
                "the first number must be positive, with at most 18 digits");
        firstNumber = number;
        return this;
    }

    /** The terminals take these versions in turn. */
    public Plan versions(Version... inTurn) {
        require(inTurn.length > 0, "there must be a version");
        versions = List.of(inTurn);
        return this;
    }

    public Plan udp(boolean instead) {
        udp = instead;
        return this;
    }

    /** Connects with TLS, trusting what the context trusts. Only over TCP. */
    public Plan tls(SSLContext context) {
        tls = context;
        return this;
    }

    /** The time between one terminal's reports. With zero, each keeps its window full. */
    public Plan reportEvery(Duration time) {
        require(!time.isNegative(), "the interval cannot be negative");
        interval = time;
        return this;
    }

    /** How many messages of reports a terminal leaves unacknowledged before it waits. */
    public Plan window(int messages) {
        require(messages >= 1 && messages <= 1024, "the window must be from 1 to 1024");
        window = messages;
        return this;
    }

    /** Each terminal makes this many reports and then only keeps its connection. */
    public Plan reportsEach(long count) {
        require(count >= 0, "the number of reports cannot be negative");
        reportsEach = count;
        return this;
    }

    /** The wait for a reply before a resend. After three such waits in silence it reconnects. */
    public Plan resendAfter(Duration time) {
        require(time.toMillis() > 0, "the wait before a resend must be positive");
        resendAfter = time;
        return this;
    }

    /**
     * Keeps every acknowledged report for {@link SimulatedTerminal#acknowledged()}. So that the
     * record is both bounded and complete, a terminal then stops at 100,000 reports.
     */
    public Plan recording() {
        recording = true;
        return this;
    }

    /** Stamps reports a second apart from this time on, so that no two of a terminal share one. */
    public Plan timesFrom(Instant first) {
        firstReportTime = first.truncatedTo(ChronoUnit.SECONDS);
        return this;
    }

    /**
     * The terminals already hold this code and never register, as when a fleet changes platform.
     */
    public Plan authCode(String code) {
        try {
            Protocol.standard().encode(new Authenticate(code), Version.V2019);
        } catch (FieldException e) {
            throw new IllegalArgumentException("the authentication code " + e.problem(), e);
        }
        authCode = code;
        return this;
    }

    /** The route of each terminal, by its index from 0. */
    public Plan routes(IntFunction<Route> byIndex) {
        routes = byIndex;
        return this;
    }

    /** The terminals' numbers, which the gateway must know before they can register. */
    public List<String> numbers() {
        return addresses().stream().map(address -> address.number().toString()).toList();
    }

    /** Starts the fleet. The plan must not be changed afterwards. */
    public SimulatedFleet start() {
        require(tls == null || !udp, "TLS needs TCP");
        return new SimulatedFleet(this);
    }

    List<Address> addresses() {
        return IntStream.range(0, terminals)
                .mapToObj(index ->
                        Address.of(
                                Long.toString(firstNumber + index),
                                versions.get(index % versions.size())))
                .toList();
    }

    private static void require(boolean holds, String rule) {
        if (!holds) throw new IllegalArgumentException(rule);
    }
}
