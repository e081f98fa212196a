package dev.cartwheel.jt808.protocol;

import dev.cartwheel.jt808.protocol.area.AreaMessage;
import dev.cartwheel.jt808.protocol.driver.DriverMessage;
import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Keys;
import dev.cartwheel.jt808.protocol.layout.Table;
import dev.cartwheel.jt808.protocol.location.Items;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage;
import dev.cartwheel.jt808.protocol.media.MediaMessage;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.safety.SafetyItems;
import dev.cartwheel.jt808.protocol.safety.SafetyMessage;
import dev.cartwheel.jt808.protocol.safety.SafetyParameters;
import dev.cartwheel.jt808.protocol.session.SessionMessage;
import dev.cartwheel.jt808.protocol.terminal.Parameters;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage;
import dev.cartwheel.jt808.protocol.transport.TransportMessage;
import dev.cartwheel.jt808.protocol.vehicle.VehicleMessage;
import dev.cartwheel.jt808.protocol.video.VideoItems;
import dev.cartwheel.jt808.protocol.video.VideoMessage;
import dev.cartwheel.jt808.protocol.video.VideoParameters;
import java.util.Arrays;
import java.util.List;

/** The list of what the standards define. */
final class Standard {
    private Standard() {}

    static Protocol addTo(Protocol empty) {
        return empty.withMessages(
                        members(
                                SessionMessage.class,
                                LocationMessage.class,
                                MediaMessage.class,
                                TerminalMessage.class,
                                DriverMessage.class,
                                VehicleMessage.class,
                                AreaMessage.class,
                                TransportMessage.class,
                                VideoMessage.class,
                                SafetyMessage.class))
                .withMessage(Location.class)
                // Added again to be tried before the 2011 message of the same id.
                .withMessage(DriverMessage.DriverCard.class)
                .withKeys(Table.ITEMS, keys(Items.class, VideoItems.class, SafetyItems.class))
                .withKeys(
                        Table.PARAMETERS,
                        keys(Parameters.class, VideoParameters.class, SafetyParameters.class))
                .withKeys(Table.PARAMETERS, Parameters.CAN_SAMPLING);
    }

    private static List<Class<? extends Message>> members(Class<?>... families) {
        return Arrays.stream(families)
                .flatMap(family -> Arrays.stream(family.getPermittedSubclasses()))
                .<Class<? extends Message>>map(type -> type.asSubclass(Message.class))
                .toList();
    }

    private static List<Key<?>> keys(Class<?>... holders) {
        return Arrays.stream(holders).flatMap(holder -> Keys.declaredIn(holder).stream()).toList();
    }
}
