package dev.cartwheel.jt808.protocol.terminal;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Entry;
import dev.cartwheel.jt808.protocol.layout.Table;
import dev.cartwheel.jt808.protocol.layout.Wire.Bcd;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Keyed;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.Reply;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Messages that configure, inspect and upgrade a terminal. */
public sealed interface TerminalMessage extends Message {
    /** See {@link Parameters}. An id may repeat to give several values. */
    @Id(0x8103)
    record SetParameters(@Keyed(Table.PARAMETERS) List<Entry<?>> parameters)
            implements TerminalMessage {}

    @Id(value = 0x8104, reply = 0x0104)
    record QueryAllParameters() implements TerminalMessage {}

    @Id(value = 0x8106, reply = 0x0104)
    record QueryParameters(@Counted(1) List<@U32 Long> ids) implements TerminalMessage {}

    @Id(value = 0x0104, reply = Id.NONE)
    record ParametersReply(@U16 int replySerial, @Keyed(Table.PARAMETERS) List<Entry<?>> parameters)
            implements TerminalMessage, Reply {}

    /**
     * Controls the terminal itself.
     *
     * @param command 1 upgrade, 2 connect to a server, 3 power off, 4 reset, 5 factory reset, 6
     *     stop the data link, 7 stop all radio
     * @param arguments those of commands 1 and 2, joined by semicolons
     */
    @Id(0x8105)
    record ControlTerminal(@U8 int command, @Default String arguments) implements TerminalMessage {}

    @Id(value = 0x8107, reply = 0x0107)
    record QueryProperties() implements TerminalMessage {}

    /** {@code terminalType}, {@code gnss} and {@code radio} are sets of bits. */
    @Id(value = 0x0107, reply = Id.NONE)
    record TerminalProperties(
            @U16 int terminalType,
            @Sized({5, 5, 11, 5}) String manufacturer,
            @Sized({20, 30, 30, 20}) String model,
            @Sized({7, 30, 30, 30}) String terminalId,
            @Sized(10) @Bcd String iccid,
            @Prefixed(1) String hardwareVersion,
            @Prefixed(1) String firmwareVersion,
            @U8 int gnss,
            @U8 int radio,
            @Nullable PropertiesLayout layout)
            implements TerminalMessage {}

    /** {@code target} is 0 the terminal, 12 its card reader, 52 its positioning module. */
    @Id(0x8108)
    record Firmware(
            @U8 int target,
            @Sized(5) String manufacturer,
            @Prefixed(1) String firmwareVersion,
            @Prefixed(4) Bytes data)
            implements TerminalMessage {}

    /** {@code result} is 0 done, 1 failed, 2 cancelled. */
    @Id(0x0108)
    record UpgradeResult(@U8 int target, @U8 int result) implements TerminalMessage {}
}
