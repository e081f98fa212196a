package dev.cartwheel.jt808.protocol.vehicle;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.layout.Wire.Bcd;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Derived;
import dev.cartwheel.jt808.protocol.layout.Wire.IfValue;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.Selector;
import dev.cartwheel.jt808.protocol.layout.Wire.Since;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.layout.Wire.UnlessValue;
import dev.cartwheel.jt808.protocol.layout.Wire.Until;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.Reply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages about the vehicle and its recorder. GB/T 19056 packets are carried as bytes. */
public sealed interface VehicleMessage extends Message {
    /**
     * Before 2019 a byte of flags, of which bit 0 locks the doors; since then a list of controls.
     */
    @Id(value = 0x8500, reply = 0x0500)
    record ControlVehicle(
            @Until(Version.V2013) @U8 @Nullable Integer flags,
            @Since(Version.V2019) @Counted(2) @Nullable List<Control> controls)
            implements VehicleMessage {
        /** A command for terminals of any version, whose door values have opposite meanings. */
        public static ControlVehicle lockDoors(boolean locked) {
            return new ControlVehicle(
                    locked ? 1 : 0, List.of(new Control(Control.DOOR, locked ? 0 : 1, null)));
        }
    }

    /**
     * One control of 2019.
     *
     * @param door 0 lock, 1 open
     * @param value a vendor's value; it has no length, and so must come last
     */
    record Control(
            @U16 @Selector int id,
            @IfValue(Control.DOOR) @U8 @Nullable Integer door,
            @UnlessValue(Control.DOOR) @Nullable Bytes value) {
        public static final int DOOR = 1;
    }

    /** The status bits of the location show the outcome. */
    @Id(value = 0x0500, reply = Id.NONE)
    record ControlVehicleReply(@U16 int replySerial, Location location)
            implements VehicleMessage, Reply {}

    @Id(value = 0x8700, reply = 0x0700)
    record CollectRecorderData(@U8 int command, @Default Bytes data) implements VehicleMessage {}

    @Id(value = 0x0700, reply = Id.NONE)
    record RecorderData(@U16 int replySerial, @U8 int command, Bytes data)
            implements VehicleMessage, Reply {}

    @Id(0x8701)
    record SetRecorderParameter(@U8 int command, Bytes data) implements VehicleMessage {}

    @Id(0x0701)
    record Waybill(@Prefixed(4) Bytes data) implements VehicleMessage {}

    /**
     * {@code receiveTime} is {@code hhmmss} and four digits of milliseconds, for the first item.
     */
    @Id(0x0705)
    record CanData(
            @Sized(5) @Bcd String receiveTime,
            @Counted(value = 2, before = "receiveTime") List<CanFrame> items)
            implements VehicleMessage {}

    /** In {@code id}, bit 31 is the channel, bit 30 an extended frame and bit 29 averaged data. */
    record CanFrame(@U32 long id, @Sized(8) Bytes data) {
        @Derived
        public long busId() {
            return id & 0x1FFF_FFFF;
        }
    }
}
