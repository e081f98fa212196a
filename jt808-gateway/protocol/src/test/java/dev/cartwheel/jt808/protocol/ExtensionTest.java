package dev.cartwheel.jt808.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Key;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.Tenths;
import dev.cartwheel.jt808.protocol.layout.Wire.U16;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationReply;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.message.RawMessage;
import dev.cartwheel.jt808.protocol.terminal.TerminalMessage.SetParameters;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** An application's own messages, items and parameters. */
class ExtensionTest {
    @Id(0x0210)
    record Battery(@U8 int percent, @Nullable Instant time) implements Message {}

    @Id(0x0201)
    record BareLocationReply(@Sized(Location.BASIC_BYTES) Location location) implements Message {}

    record Probe(@U8 int number, @U16 @Tenths double humidity) {}

    @Id(0x0F01)
    record Unsized(int value) implements Message {}

    private static final Key<Probe> PROBE = Key.of(0xE1, "probe", Probe.class);
    private static final Key<Integer> VOLUME = Key.u8(0xF001, "volume");
    private static final String BASIC = "000000000000000301cd9410072957f0001401c8005a250601083000";

    private final Protocol protocol =
            Protocol.standard()
                    .withMessage(Battery.class)
                    .withMessage(BareLocationReply.class)
                    .withItem(PROBE)
                    .withParameter(VOLUME);

    @Test
    void aMessageIsTypedOnlyWhereItIsRegistered() {
        Bytes body = Frames.bytes("55 250601083000");

        assertThat(protocol.decode(0x0210, Version.V2013, body))
                .isEqualTo(new Battery(85, Instant.parse("2025-06-01T00:30:00Z")));
        assertThat(Protocol.standard().decode(0x0210, Version.V2013, body))
                .isEqualTo(new RawMessage(0x0210, body));
    }

    @Test
    void aSecondLayoutForAnIdLeavesTheStandardOneWorking() {
        assertThat(protocol.decode(0x0201, Version.V2013, Frames.bytes(BASIC)))
                .isInstanceOf(BareLocationReply.class);
        assertThat(protocol.decode(0x0201, Version.V2013, Frames.bytes("0007" + BASIC)))
                .isInstanceOf(LocationReply.class);
    }

    @Test
    void itemsAndParametersAreTyped() {
        var location =
                (Location)
                        protocol.decode(
                                Location.ID, Version.V2013, Frames.bytes(BASIC + "e103 02 01c8"));

        assertThat(location.extra(PROBE)).contains(new Probe(2, 45.6));
        assertThat(protocol.fromJson(0x8103, Frames.json("{parameters:[{name:'volume',value:3}]}")))
                .isEqualTo(new SetParameters(List.of(VOLUME.with(3))));
    }

    @Test
    void aFaultyLayoutIsRefusedWhenItIsRegistered() {
        assertThatThrownBy(() -> protocol.withMessage(Unsized.class))
                .hasMessageStartingWith("Unsized.value must be an int with @U8");
        assertThatThrownBy(() -> protocol.withItem(VOLUME))
                .hasMessage("the id of volume does not fit ITEMS");
    }
}
