package dev.cartwheel.jt808.protocol.safety;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.FieldException;
import dev.cartwheel.jt808.protocol.layout.Keys;
import dev.cartwheel.jt808.protocol.layout.Layout;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.layout.Wire.Counted;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reports on Su-biao peripherals that travel as pass-through data. */
public final class Peripherals {
    private static final int STATES = 0xF7;
    private static final int DESCRIPTIONS = 0xF8;

    private Peripherals() {}

    /** {@code peripheral} is 0x64 ADAS, 0x65 DSM, 0x66 tyre pressure, 0x67 blind spot. */
    public record StateReport(@U8 int peripheral, @Prefixed(1) State status) {}

    /** {@code state} is 1 working, 2 standby, 3 upgrading, 4 faulty, 0x10 disconnected. */
    public record State(@U8 int state, @U32 long faults) {}

    public record DescriptionReport(@U8 int peripheral, @Prefixed(1) Description description) {}

    public record Description(
            @Prefixed(1) String company,
            @Prefixed(1) String model,
            @Prefixed(1) String hardwareVersion,
            @Prefixed(1) String softwareVersion,
            @Prefixed(1) String deviceId,
            @Prefixed(1) String customerCode) {}

    private record States(@Counted(1) List<StateReport> items) {}

    private record Descriptions(@Counted(1) List<DescriptionReport> items) {}

    /**
     * The reports in pass-through data; null if it is something else, as vendors share the types.
     */
    public static @Nullable List<? extends Record> in(int type, Bytes data) {
        try {
            return switch (type) {
                case STATES ->
                        Layout.of(States.class).decode(data, Version.V2013, Keys.NONE).items();
                case DESCRIPTIONS ->
                        Layout.of(Descriptions.class)
                                .decode(data, Version.V2013, Keys.NONE)
                                .items();
                default -> null;
            };
        } catch (FieldException anotherUse) {
            return null;
        }
    }
}
