package dev.cartwheel.system.cluster;

import static java.util.stream.Collectors.joining;

import dev.cartwheel.servers.Certificate;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Disk;
import dev.cartwheel.servers.Kafka;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Passwords;
import dev.cartwheel.servers.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;

/**
 * Three brokers, each a controller too, which clients reach over SASL_SSL. They keep Kafka's
 * default of one replica for a new topic, so any more is the services' doing.
 */
final class Brokers {
    private static final String USER = "cartwheel";
    private static final String SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule";
    private static final String MEMBER =
            """
            node.id=%1$d
            controller.quorum.voters=%2$s
            listeners=PLAINTEXT://127.0.0.1:%3$d,CONTROLLER://127.0.0.1:%4$d,SASL_SSL://127.0.0.1:%5$d
            advertised.listeners=PLAINTEXT://127.0.0.1:%3$d,SASL_SSL://127.0.0.1:%5$d
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
            sasl.enabled.mechanisms=SCRAM-SHA-512
            listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=%6$s required;
            ssl.keystore.type=PEM
            ssl.keystore.location=%7$s
            # Kafka's defaults, in place of those for a lone broker.
            log.flush.interval.messages=9223372036854775807
            offsets.topic.replication.factor=3
            broker.heartbeat.interval.ms=2000
            broker.session.timeout.ms=9000
            """;

    final List<Kafka> members = new ArrayList<>();
    private final String password = Passwords.generate();
    private final List<Integer> clientPorts = threePorts();
    private final Certificate certificate;

    Brokers(Function<String, Site> sites, Certificate certificate) throws IOException {
        this.certificate = certificate;
        Path keys =
                Disk.write(
                        certificate.key().resolveSibling("broker.pem"),
                        Files.readString(certificate.key())
                                + Files.readString(certificate.chain()));
        List<Integer> internal = threePorts();
        List<Integer> controllers = threePorts();
        String voters =
                IntStream.range(0, 3)
                        .mapToObj(id -> id + "@" + Loopback.HOST + ":" + controllers.get(id))
                        .collect(joining(","));
        for (int id = 0; id < 3; id++) {
            String settings =
                    MEMBER.formatted(
                            id,
                            voters,
                            internal.get(id),
                            controllers.get(id),
                            clientPorts.get(id),
                            SCRAM,
                            keys);
            members.add(
                    new Kafka(
                            sites.apply("kafka-" + id),
                            internal.get(id),
                            controllers.get(id),
                            settings));
        }
    }

    /** Call once the members are launched. */
    void awaitAndAddAccount() throws ExecutionException, InterruptedException {
        members.forEach(Daemon::awaitReady);
        var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
        try (Admin admin = admin()) {
            admin.alterUserScramCredentials(
                            List.of(new UserScramCredentialUpsertion(USER, scram, password)))
                    .all()
                    .get();
        }
    }

    Map<String, String> environment() {
        return Map.of(
                "SPRING_KAFKA_BOOTSTRAP_SERVERS",
                bootstrap(),
                "SPRING_KAFKA_SECURITY_PROTOCOL",
                "SASL_SSL",
                "SPRING_KAFKA_PROPERTIES_SASL_MECHANISM",
                "SCRAM-SHA-512",
                "SPRING_KAFKA_PROPERTIES_SASL_JAAS_CONFIG",
                "%s required username=\"%s\" password=\"%s\";".formatted(SCRAM, USER, password),
                "SPRING_KAFKA_SSL_TRUSTSTORETYPE",
                "PEM",
                "SPRING_KAFKA_SSL_TRUSTSTORELOCATION",
                "file:" + certificate.chain());
    }

    /** Through the listener that brokers use among themselves, which no service is told of. */
    Admin admin() {
        return Admin.create(
                Map.of(
                        "bootstrap.servers",
                        members.stream().map(Kafka::bootstrap).collect(joining(","))));
    }

    private String bootstrap() {
        return clientPorts.stream().map(port -> Loopback.HOST + ":" + port).collect(joining(","));
    }

    private static List<Integer> threePorts() {
        return Stream.generate(Loopback::freePort).limit(3).toList();
    }
}
