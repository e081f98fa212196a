package dev.cartwheel.orders.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The pure rules. Addresses and URLs here are only values: nothing resolves or connects to them.
 */
class WebhookRulesTest {
    private static final String URL = "https://shop.example/hook?token=1";
    private static final AddressPolicy DEFAULT_POLICY = new AddressPolicy(List.of());

    static Delivery failedTimes(int failures) {
        Instant start = Instant.EPOCH;
        return new Delivery(
                1,
                1,
                "msg_1",
                "order.paid",
                "{}",
                Delivery.State.PENDING,
                failures,
                0,
                start,
                start.plus(Duration.ofDays(3)),
                start);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.255.255.255",
                "100.100.100.200",
                "127.8.9.1",
                "168.63.129.16",
                "169.254.169.254",
                "172.31.255.255",
                "192.0.0.192",
                "192.168.1.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "::10.0.0.1",
                "::ffff:10.0.0.1",
                "64:ff9b::10.0.0.1",
                "64:ff9b:1::1",
                "2001::1",
                "2002:a00:1::",
                "fd00:ec2::254",
                "fe80::1",
                "fec0::1",
                "ff02::1"
            })
    void addressesThatAreNotPublicAreRefused(String address) {
        assertThat(DEFAULT_POLICY.permits(InetAddress.ofLiteral(address))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9.255.255.255",
                "11.0.0.0",
                "100.128.0.0",
                "172.32.0.0",
                "223.255.255.255",
                "2400::1",
                "64:ff9b::11.0.0.0"
            })
    void theirPublicNeighboursArePermitted(String address) {
        assertThat(DEFAULT_POLICY.permits(InetAddress.ofLiteral(address))).isTrue();
    }

    @Test
    void theSettingAllowsItsNetworksAndNoMore() {
        var policy = new AddressPolicy(List.of("10.1.2.3/16", " fd00::/8", ""));
        assertThat(
                        Stream.of("10.1.200.1", "fd00::1", "10.2.0.1", "127.0.0.1")
                                .map(InetAddress::ofLiteral)
                                .map(policy::permits))
                .containsExactly(true, true, false, false);
        assertThatThrownBy(() -> new AddressPolicy(List.of("true"))).hasMessageContaining("CIDR");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "shop.example/hook",
                "ftp://shop.example",
                "file:///hook",
                "http://",
                "http://a b/",
                "http://me:pw@shop.example",
                "http://shop.example/#top",
                "http://shop.example:0",
                "http://shop.example:65536",
                "http://店.example",
                "http://shop.example/\r\nX: y",
                "http://2130706433/",
                "http://0x7f000001/",
                "http://0177.0.0.1/",
                "http://127.1/"
            })
    void urlsThatAreMalformedOrAmbiguousAreRefused(String url) {
        assertThatThrownBy(() -> new SubscriptionRequest(url, List.of("*"), null).check("erp"))
                .hasMessageStartingWith("url ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                URL,
                "HTTP://11.0.0.1:8080",
                "http://[2400::1]/",
                "http://[64:ff9b::11.0.0.1]/",
                "https://163.example/"
            })
    void ordinaryUrlsPass(String url) {
        assertThat(new SubscriptionRequest(url, List.of("*"), null).check("erp").url())
                .hasToString(url);
    }

    @ParameterizedTest
    @CsvSource({
        "order.payed, order.paid",
        "orders.*, order.created",
        "order*, refund.settled",
        "*.paid, sale.closed",
        "order.reserved, subscribe to inventory.reserved",
        "order.rejected, subscribe to inventory.rejected"
    })
    void anUnknownTypeIsRefusedWithTheKnownOnes(String type, String hint) {
        assertThatThrownBy(() ->
                        new SubscriptionRequest(URL, List.of("order.paid", type), null)
                                .check("erp"))
                .hasMessageStartingWith("types[1] ")
                .hasMessageContaining(hint);
    }

    @Test
    void aSecretHas24To64Bytes() {
        for (int bytes = 0; bytes < 70; bytes++) {
            var request =
                    new SubscriptionRequest(
                            URL,
                            List.of("*"),
                            "whsec_" + Base64.getEncoder().encodeToString(new byte[bytes]));
            if (bytes >= 24 && bytes <= 64) {
                assertThat(request.check("erp").secret()).isEqualTo(request.secret());
            } else {
                assertThatThrownBy(() -> request.check("erp")).hasMessageStartingWith("secret ");
            }
        }
    }

    @Test
    void aChangeKeepsWhatWasAlreadyWantedAndAddsNoPast() {
        Interests widened =
                Interests.NONE
                        .changedTo(List.of("order.paid", "sale.*"), 100)
                        .changedTo(List.of("order.*", "geofence.left"), 200);
        assertThat(widened.include("order.paid", 150)).isTrue();
        assertThat(widened.include("order.expired", 150)).isFalse();
        assertThat(widened.include("order.expired", 200)).isTrue();
        assertThat(widened.include("sale.opened", 250)).isFalse();
        assertThat(Interests.topicsSince(Stream.of(widened)))
                .isEqualTo(Map.of("order-events", 100L, "fleet-events", 200L));

        Interests narrowed = widened.changedTo(List.of("order.expired"), 300);
        assertThat(narrowed.include("order.expired", 250)).isTrue();
        assertThat(narrowed.include("order.paid", 350)).isFalse();
    }

    @Test
    void retriesBackOffAndTheLastFallsOnTheThirdDay() {
        List<Long> seconds = new ArrayList<>();
        for (Optional<Instant> at = Optional.of(Instant.EPOCH); at.isPresent(); ) {
            seconds.add(at.get().getEpochSecond());
            at =
                    failedTimes(seconds.size() - 1)
                            .retryAfterFailure(at.get(), Duration.ofSeconds(5), 0);
        }
        assertThat(seconds)
                .startsWith(0L, 5L, 20L, 65L)
                .endsWith(Duration.ofDays(3).toSeconds())
                .hasSize(21);
    }
}
