package dev.cartwheel.messaging;

import dev.cartwheel.events.TopicNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;

/**
 * Creates a topic and its dead-letter topic on first use, not at start-up, so that a service starts
 * with Kafka down. Existing topics are left as they are.
 */
public final class Topics {
    /**
     * Room for the largest record that a topic takes by default, decompressed, plus our headers.
     */
    public static final int MAX_DEAD_LETTER_BYTES = 16 << 20;

    /** A terminal's photo is one record. */
    private static final Map<String, Map<String, String>> SETTINGS =
            Map.of(
                    TopicNames.TERMINAL_MESSAGES,
                    Map.of(
                            TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                            Integer.toString(MAX_DEAD_LETTER_BYTES)));

    private final Map<String, Object> adminSettings;
    private final int partitions;
    private final @Nullable Integer replicas;
    private final Set<String> known = ConcurrentHashMap.newKeySet();

    /**
     * @param replicas null for as many as suit the cluster
     */
    Topics(Map<String, Object> adminSettings, int partitions, @Nullable Integer replicas) {
        this.adminSettings = adminSettings;
        this.partitions = partitions;
        this.replicas = replicas;
    }

    /** Blocks for a few seconds at most, and throws if Kafka cannot be reached. */
    public void ensure(String topic) {
        if (known.contains(topic)) {
            return;
        }
        String deadLetters = TopicNames.deadLettersOf(topic);
        List<NewTopic> wanted =
                new ArrayList<>(
                        List.of(
                                new NewTopic(topic, Optional.of(partitions), Optional.empty())
                                        .configs(SETTINGS.getOrDefault(topic, Map.of())),
                                new NewTopic(deadLetters, Optional.of(1), Optional.empty())
                                        .configs(
                                                Map.of(
                                                        TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
                                                        Integer.toString(MAX_DEAD_LETTER_BYTES)))));
        try (Admin admin = Admin.create(adminSettings)) {
            // Looking first lets a service run under an account that may not create topics.
            Set<String> existing = admin.listTopics().names().get();
            wanted.removeIf(candidate -> existing.contains(candidate.name()));
            if (!wanted.isEmpty()) {
                Replication replication =
                        replicas == null ? Replication.suiting(admin) : new Replication(replicas);
                wanted.replaceAll(replication::appliedTo);
            }
            for (KafkaFuture<Void> created : admin.createTopics(wanted).values().values()) {
                awaitCreation(created);
            }
            known.add(topic);
        } catch (ExecutionException e) {
            throw new KafkaException("Cannot create the topic " + topic, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new KafkaException(e);
        }
    }

    /** Call after a failed send: the topic may have been deleted, or the cluster replaced. */
    public void doubt(String topic) {
        known.remove(topic);
    }

    private static void awaitCreation(KafkaFuture<Void> created)
            throws ExecutionException, InterruptedException {
        try {
            created.get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }
}
