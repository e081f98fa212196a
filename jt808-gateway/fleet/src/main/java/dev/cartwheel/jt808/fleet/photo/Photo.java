package dev.cartwheel.jt808.fleet.photo;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an upload, without its bytes.
 *
 * @param mediaId the terminal's own number for it
 * @param event why it was taken: 0 a command, 1 a timer, 2 robbery, 3 collision, and so on
 */
record Photo(
        @JsonFormat(shape = JsonFormat.Shape.STRING) long id,
        String terminal,
        @JsonFormat(shape = JsonFormat.Shape.STRING) long mediaId,
        @JsonIgnore int format,
        int event,
        int channel,
        Instant takenAt,
        Instant receivedAt,
        @Nullable Double latitude,
        @Nullable Double longitude,
        int size) {

    private record Kind(String contentType, String extension) {}

    /** By the standard's format code. */
    private static final List<Kind> KINDS =
            List.of(
                    new Kind("image/jpeg", "jpg"),
                    new Kind("image/tiff", "tif"),
                    new Kind("audio/mpeg", "mp3"),
                    new Kind("audio/wav", "wav"),
                    new Kind("video/x-ms-wmv", "wmv"));

    @JsonProperty
    String contentType() {
        return kind().contentType();
    }

    /** Where to download it. */
    @JsonProperty
    String href() {
        return "/api/v1/terminals/" + terminal + "/photos/" + id;
    }

    String fileName() {
        return terminal + "-" + id + "." + kind().extension();
    }

    private Kind kind() {
        return format < KINDS.size()
                ? KINDS.get(format)
                : new Kind("application/octet-stream", "bin");
    }
}
