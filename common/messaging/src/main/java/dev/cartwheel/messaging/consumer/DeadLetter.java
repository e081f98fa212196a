package dev.cartwheel.messaging.consumer;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.cartwheel.store.JsonColumn;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A row of {@code dead_letter}: a record as it arrived, and why it was set aside. */
@TableName("dead_letter")
final class DeadLetter {
    private static final JsonColumn<StoredHeader[]> HEADERS =
            new JsonColumn<>(StoredHeader[].class);

    @TableId(type = IdType.ASSIGN_ID)
    @Nullable Long id;

    String consumerGroup = "";
    String topic = "";
    int recordPartition;
    long recordOffset;
    long recordTimeMs;
    byte @Nullable [] recordKey;
    byte @Nullable [] payload;
    String headers = "[]";
    String error = "";
    Instant parkedAt = Instant.EPOCH;

    private record StoredHeader(String name, @Nullable String base64) {}

    void storeHeaders(Header[] original) {
        headers =
                HEADERS.write(
                        Arrays.stream(original)
                                .map(header ->
                                        new StoredHeader(
                                                header.key(),
                                                header.value() == null
                                                        ? null
                                                        : Base64.getEncoder()
                                                                .encodeToString(header.value())))
                                .toArray(StoredHeader[]::new));
    }

    /** The original key, value and headers, addressed to the given topic. */
    ProducerRecord<byte[], byte[]> toRecord(String destination) {
        var record = new ProducerRecord<byte[], byte[]>(destination, recordKey, payload);
        for (StoredHeader header : HEADERS.read(headers)) {
            record.headers()
                    .add(
                            header.name(),
                            header.base64() == null
                                    ? null
                                    : Base64.getDecoder().decode(header.base64()));
        }
        return record;
    }
}
