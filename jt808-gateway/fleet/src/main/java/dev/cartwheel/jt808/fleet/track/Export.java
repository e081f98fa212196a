package dev.cartwheel.jt808.fleet.track;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;

/**
 * A track as a file. Every value is a number, a time or a terminal's digits, so nothing needs
 * escaping. The map formats leave out what has no fix.
 */
enum Export {
    GEOJSON(
            "application/geo+json",
            "{\"type\":\"FeatureCollection\",\"features\":[\n",
            ",\n",
            "\n]}\n") {
        @Override
        Optional<String> line(Position position, ObjectMapper json) {
            ObjectNode feature = json.createObjectNode().put("type", "Feature");
            if (position.fixed()) {
                feature.putObject("geometry")
                        .put("type", "Point")
                        .putArray("coordinates")
                        .add(position.longitude())
                        .add(position.latitude());
            } else {
                feature.putNull("geometry");
            }
            return Optional.of(feature.set("properties", json.valueToTree(position)).toString());
        }
    },

    GPX(
            "application/gpx+xml",
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <gpx version="1.1" creator="Cartwheel" xmlns="http://www.topografix.com/GPX/1/1">
            <trk><name>%s</name><trkseg>
            """,
            "\n",
            "\n</trkseg></trk>\n</gpx>\n") {
        @Override
        Optional<String> line(Position position, ObjectMapper json) {
            return position.fixed()
                    ? Optional.of(
                            "<trkpt lat=\"%s\" lon=\"%s\"><ele>%s</ele>%s</trkpt>"
                                    .formatted(
                                            plain(position.latitude()),
                                            plain(position.longitude()),
                                            Integer.toString(position.altitudeM()),
                                            position.time() == null
                                                    ? ""
                                                    : "<time>" + position.time() + "</time>"))
                    : Optional.empty();
        }
    },

    CSV(
            "text/csv",
            "time,receivedAt,latitude,longitude,altitudeM,speedKmh,heading,alarm,status,fixed,timeSuspect\r\n",
            "",
            "") {
        @Override
        Optional<String> line(Position position, ObjectMapper json) {
            return Optional.of(
                    Stream.of(
                                    Objects.toString(position.time(), ""),
                                    position.receivedAt(),
                                    plain(position.latitude()),
                                    plain(position.longitude()),
                                    position.altitudeM(),
                                    position.speedKmh(),
                                    position.heading(),
                                    position.alarm(),
                                    position.status(),
                                    position.fixed(),
                                    position.timeSuspect())
                            .map(String::valueOf)
                            .collect(Collectors.joining(",", "", "\r\n")));
        }
    };

    final String mediaType;
    private final String opening;
    private final String separator;
    private final String closing;

    Export(String mediaType, String opening, String separator, String closing) {
        this.mediaType = mediaType;
        this.opening = opening;
        this.separator = separator;
        this.closing = closing;
    }

    /** The format that a client likes best. */
    static Export accepted(String accept) {
        return MediaType.parseMediaTypes(accept).stream()
                .sorted(Comparator.comparingDouble(MediaType::getQualityValue).reversed())
                .flatMap(
                        wanted ->
                                Arrays.stream(values())
                                        .filter(
                                                format ->
                                                        wanted.includes(
                                                                MediaType.valueOf(
                                                                        format.mediaType))))
                .findFirst()
                .orElse(GEOJSON);
    }

    void write(String terminal, Iterator<Position> positions, ObjectMapper json, Writer out)
            throws IOException {
        out.write(opening.replace("%s", terminal));
        String before = "";
        while (positions.hasNext()) {
            Optional<String> line = line(positions.next(), json);
            if (line.isPresent()) {
                out.write(before);
                out.write(line.get());
                before = separator;
            }
        }
        out.write(closing);
        out.flush();
    }

    abstract Optional<String> line(Position position, ObjectMapper json);

    /** Near the equator a double would print with an exponent, which GPX does not allow. */
    private static String plain(@Nullable Double degrees) {
        return degrees == null ? "" : BigDecimal.valueOf(degrees).toPlainString();
    }
}
