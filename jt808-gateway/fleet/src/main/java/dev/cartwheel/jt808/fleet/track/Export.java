package dev.cartwheel.jt808.fleet.track;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cartwheel.web.csv.CsvWriter;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A track as a file. The map formats give no place to what has no fix. None closes the stream, so a
 * file that fails midway is not ended as if it were whole.
 */
enum Export {
    GEOJSON("application/geo+json") {
        @Override
        void write(String terminal, Iterator<Position> track, ObjectMapper json, OutputStream file)
                throws IOException {
            Writer out = text(file).append("{\"type\":\"FeatureCollection\",\"features\":[");
            String separator = "\n";
            while (track.hasNext()) {
                Position position = track.next();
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
                out.append(separator)
                        .append(json.writeValueAsString(feature.putPOJO("properties", position)));
                separator = ",\n";
            }
            out.append("\n]}\n").flush();
        }
    },

    /** Every value is a number, a time or a terminal's digits, so nothing needs escaping. */
    GPX("application/gpx+xml") {
        @Override
        void write(String terminal, Iterator<Position> track, ObjectMapper json, OutputStream file)
                throws IOException {
            Writer out = text(file);
            out.write(
                    """
                    <?xml version="1.0" encoding="UTF-8"?>
                    <gpx version="1.1" creator="Cartwheel" xmlns="http://www.topografix.com/GPX/1/1">
                    <trk><name>%s</name><trkseg>
                    """
                            .formatted(terminal));
            while (track.hasNext()) {
                Position position = track.next();
                if (position.fixed()) {
                    out.write(
                            "<trkpt lat=\"%s\" lon=\"%s\"><ele>%s</ele>%s</trkpt>\n"
                                    .formatted(
                                            plain(position.latitude()),
                                            plain(position.longitude()),
                                            Integer.toString(position.altitudeM()),
                                            position.time() == null
                                                    ? ""
                                                    : "<time>" + position.time() + "</time>"));
                }
            }
            out.append("</trkseg></trk>\n</gpx>\n").flush();
        }
    },

    CSV("text/csv") {
        @Override
        void write(String terminal, Iterator<Position> track, ObjectMapper json, OutputStream file)
                throws IOException {
            var out =
                    new CsvWriter(
                            file,
                            List.of(
                                    "time",
                                    "receivedAt",
                                    "latitude",
                                    "longitude",
                                    "altitudeM",
                                    "speedKmh",
                                    "heading",
                                    "alarm",
                                    "status",
                                    "fixed",
                                    "timeSuspect"));
            while (track.hasNext()) {
                Position position = track.next();
                out.row(
                        position.time(),
                        position.receivedAt(),
                        position.latitude(),
                        position.longitude(),
                        position.altitudeM(),
                        position.speedKmh(),
                        position.heading(),
                        position.alarm(),
                        position.status(),
                        position.fixed(),
                        position.timeSuspect());
            }
            out.flush();
        }
    };

    final String mediaType;

    Export(String mediaType) {
        this.mediaType = mediaType;
    }

    /** The format that a client likes best. */
    static Export accepted(String accept) {
        return MediaType.parseMediaTypes(accept).stream()
                .sorted(Comparator.comparingDouble(MediaType::getQualityValue).reversed())
                .flatMap(wanted -> Arrays.stream(values()).filter(format -> format.isIn(wanted)))
                .findFirst()
                .orElse(GEOJSON);
    }

    abstract void write(
            String terminal, Iterator<Position> track, ObjectMapper json, OutputStream file)
            throws IOException;

    private boolean isIn(MediaType range) {
        return range.includes(MediaType.valueOf(mediaType));
    }

    private static Writer text(OutputStream file) {
        return new BufferedWriter(new OutputStreamWriter(file, UTF_8));
    }

    /** Near the equator a double would print with an exponent, which GPX does not allow. */
    private static String plain(@Nullable Double degrees) {
        return BigDecimal.valueOf(requireNonNull(degrees)).toPlainString();
    }
}
