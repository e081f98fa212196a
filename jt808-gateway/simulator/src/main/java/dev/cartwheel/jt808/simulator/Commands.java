package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.layout.Entry;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.LocationMessage.ConfirmAlarm;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationReply;
import dev.cartwheel.jt808.protocol.location.LocationMessage.QueryLocation;
import dev.cartwheel.jt808.protocol.location.LocationMessage.TrackTemporarily;
import dev.cartwheel.jt808.protocol.media.MediaMessage.Capture;
import dev.cartwheel.jt808.protocol.media.MediaMessage.CaptureReply;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.MessageType;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.TerminalReply;
import dev.cartwheel.jt808.protocol.terminal.Parameters;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.ParametersReply;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.QueryAllParameters;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.QueryParameters;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.QueryProperties;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.SetParameters;
import dev.cartwheel.jt808.protocol.vehicle.VehicleMessage.Control;
import dev.cartwheel.jt808.protocol.vehicle.VehicleMessage.ControlVehicle;
import dev.cartwheel.jt808.protocol.vehicle.VehicleMessage.ControlVehicleReply;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Carries out the platform's commands and says what to answer. */
final class Commands {
    private static final int REMEMBERED = 100;
    private static final int MAX_PARAMETERS = 255;
    private static final int LAST_PHOTO_COUNT = 0xFFFE;

    private final Address address;
    private final Vehicle vehicle;
    private final Reports reports;
    private final Camera camera;
    private final Map<Long, Entry<?>> parameters = new TreeMap<>();
    final ArrayDeque<Message> received = new ArrayDeque<>(1);

    Commands(Plan plan, Address address, Vehicle vehicle, Reports reports, Camera camera) {
        this.address = address;
        this.vehicle = vehicle;
        this.reports = reports;
        this.camera = camera;
        store(
                List.of(
                        Parameters.HEARTBEAT_INTERVAL_S.with(30L),
                        Parameters.REPORT_INTERVAL_S.with(plan.interval.toSeconds())));
    }

    long heartbeatMillis() {
        Entry<?> entry = parameters.get(Parameters.HEARTBEAT_INTERVAL_S.id());
        return 1000
                * (entry != null && entry.value() instanceof Long seconds
                        ? Math.max(1, seconds)
                        : 30);
    }

    Message answer(Message command, int serial, long now) {
        if (received.size() == REMEMBERED) received.remove();
        received.add(command);
        return switch (command) {
            case QueryLocation _ -> new LocationReply(serial, vehicle.locate(now));
            case QueryAllParameters _ ->
                    new ParametersReply(serial, List.copyOf(parameters.values()));
            case QueryParameters query ->
                    new ParametersReply(
                            serial,
                            parameters.values().stream()
                                    .filter(entry -> query.ids().contains(entry.key().id()))
                                    .toList());
            case QueryProperties _ -> Hardware.properties(address);
            case ControlVehicle control -> {
                control(control);
                yield new ControlVehicleReply(serial, vehicle.locate(now));
            }
            case Capture capture -> capture(capture, serial, now);
            default -> new TerminalReply(serial, command.messageId(), obey(command, now));
        };
    }

    private int obey(Message command, long now) {
        switch (command) {
            case SetParameters set -> {
                store(set.parameters());
                Parameters.REPORT_INTERVAL_S
                        .findIn(set.parameters())
                        .ifPresent(
                                seconds -> reports.reportEvery(1000 * Math.max(1, seconds), now));
            }
            case TrackTemporarily track -> {
                long seconds =
                        track.intervalS() == 0
                                ? 0
                                : Objects.requireNonNullElse(track.validityS(), 0L);
                reports.track(1000L * track.intervalS(), now + 1000 * seconds, now);
            }
            case ConfirmAlarm confirm -> vehicle.alarm &= ~confirm.alarm();
            default -> {
                // It can accept whatever needs only a receipt, but has no data for other replies.
                MessageType type = Protocol.standard().type(command.messageId());
                if (type == null || type.replyId() != 0x0001) return Result.UNSUPPORTED;
            }
        }
        return Result.SUCCESS;
    }

    private void store(List<Entry<?>> entries) {
        for (Entry<?> entry : entries) {
            long id = entry.key().id();
            if (id >= 0 && (parameters.size() < MAX_PARAMETERS || parameters.containsKey(id)))
                parameters.put(id, entry);
        }
    }

    private void control(ControlVehicle command) {
        Integer flags = command.flags();
        if (flags != null) vehicle.doorsLocked = (flags & 1) != 0;
        for (Control control : Objects.requireNonNullElse(command.controls(), List.<Control>of())) {
            Integer door = control.door();
            if (door != null) vehicle.doorsLocked = door == 0;
        }
    }

    private Message capture(Capture capture, int serial, long now) {
        int wanted = capture.command() <= LAST_PHOTO_COUNT ? capture.command() : 0;
        List<Long> ids = camera.take(wanted, capture.channel(), vehicle.locate(now));
        int result = ids.isEmpty() && capture.command() != 0 ? Result.FAILURE : Result.SUCCESS;
        if (address.version() == Version.V2011)
            return new TerminalReply(serial, capture.messageId(), result);
        return new CaptureReply(serial, result, result == Result.SUCCESS ? ids : null);
    }
}
