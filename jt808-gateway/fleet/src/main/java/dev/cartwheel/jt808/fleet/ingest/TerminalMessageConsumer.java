package dev.cartwheel.jt808.fleet.ingest;

import dev.cartwheel.events.TopicNames;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.alarm.Alarms;
import dev.cartwheel.jt808.fleet.fence.Lookout;
import dev.cartwheel.jt808.fleet.photo.Photos;
import dev.cartwheel.jt808.fleet.registry.Calibration;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.jt808.fleet.track.Arrival;
import dev.cartwheel.jt808.fleet.track.Point;
import dev.cartwheel.jt808.fleet.track.Report;
import dev.cartwheel.jt808.fleet.track.Tracks;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationBatch;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationReply;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUpload;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import dev.cartwheel.jt808.protocol.vehicle.VehicleMessage.ControlVehicleReply;
import dev.cartwheel.jt808.server.TerminalRecord;
import dev.cartwheel.messaging.consumer.BatchConsumer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores a poll's positions, alarms and photos, in one transaction unless they are very many. */
@Component
@Profile(Roles.FLEET)
final class TerminalMessageConsumer implements BatchConsumer<List<Sent>> {
    private static final int BATCH_HEAD_BYTES = 3;

    /** A record may hold thousands of positions, which take thirty times their size once read. */
    private static final int TRANSACTION_BYTES = 256 << 10;

    private final TransactionTemplate transactions;
    private final Protocol protocol;
    private final Terminals terminals;
    private final Pieces pieces;
    private final Tracks tracks;
    private final Alarms alarms;
    private final Lookout lookout;
    private final Photos photos;

    TerminalMessageConsumer(
            TransactionTemplate transactions,
            Protocol protocol,
            Terminals terminals,
            Pieces pieces,
            Tracks tracks,
            Alarms alarms,
            Lookout lookout,
            Photos photos) {
        this.transactions = transactions;
        this.protocol = protocol;
        this.terminals = terminals;
        this.pieces = pieces;
        this.tracks = tracks;
        this.alarms = alarms;
        this.lookout = lookout;
        this.photos = photos;
    }

    @Override
    public String topic() {
        return TopicNames.TERMINAL_MESSAGES;
    }

    @Override
    public String group() {
        return "jt808-tracks";
    }

    @Override
    public Optional<List<Sent>> decode(ConsumerRecord<byte[], byte[]> record) {
        return Optional.of(Sent.allOf(TerminalRecord.parse(record.value())))
                .filter(messages -> !messages.isEmpty());
    }

    @Override
    public void apply(List<List<Sent>> records) {
        Sent.inPortions(records, TRANSACTION_BYTES).forEach(this::store);
    }

    private void store(List<Sent> messages) {
        Map<String, Instant> seen = new HashMap<>();
        messages.forEach(sent ->
                seen.merge(
                        sent.terminal(),
                        sent.receivedAt(),
                        BinaryOperator.maxBy(Comparator.naturalOrder())));
        transactions.executeWithoutResult(_ -> {
            Map<String, Calibration> calibrations = terminals.calibrations(seen.keySet());
            List<Report> reports = new ArrayList<>(messages.size());
            for (Sent sent : pieces.wholes(messages)) {
                read(
                        sent,
                        calibrations.getOrDefault(sent.terminal(), Calibration.STANDARD),
                        reports);
            }
            List<Arrival> arrivals = tracks.store(seen, reports);
            alarms.follow(arrivals);
            lookout.follow(arrivals);
        });
    }

    /** A position is identified by its own bytes, whichever message carries it. */
    private void read(Sent sent, Calibration calibration, List<Report> reports) {
        Bytes body = sent.body();
        Message message = decode(sent);
        BiFunction<Location, Bytes, Point> point =
                (location, bytes) ->
                        Point.of(
                                sent.terminal(),
                                location,
                                bytes,
                                sent.receivedAt(),
                                message instanceof LocationBatch,
                                calibration);
        Consumer<Location> afterSerial =
                location ->
                        reports.add(
                                new Report(
                                        point.apply(
                                                location,
                                                body.slice(
                                                        Short.BYTES, body.length() - Short.BYTES)),
                                        location,
                                        sent.serial()));
        switch (message) {
            case Location location ->
                    reports.add(new Report(point.apply(location, body), location, sent.serial()));
            case LocationReply reply -> afterSerial.accept(reply.location());
            case ControlVehicleReply reply -> afterSerial.accept(reply.location());
            case LocationBatch batch -> {
                int at = BATCH_HEAD_BYTES;
                for (Location location : batch.items()) {
                    int length = (body.at(at) << 8) | body.at(at + 1);
                    reports.add(
                            new Report(
                                    point.apply(location, body.slice(at + Short.BYTES, length)),
                                    location,
                                    0));
                    at += Short.BYTES + length;
                }
            }
            case MediaUpload upload -> photos.store(upload, point.apply(upload.location(), body));
            default -> {}
        }
    }

    /** The server checks every message but those joined here, whose fault is the terminal's. */
    private Message decode(Sent sent) {
        try {
            return protocol.decode(sent.messageId(), sent.version(), sent.body());
        } catch (FieldException e) {
            if (sent.total() == 0) {
                throw e;
            }
            return new RawMessage(sent.messageId(), sent.body());
        }
    }
}
