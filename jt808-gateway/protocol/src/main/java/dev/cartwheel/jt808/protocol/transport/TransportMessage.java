package dev.cartwheel.jt808.protocol.transport;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Wire.Derived;
import dev.cartwheel.jt808.protocol.layout.Wire.Prefixed;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.U32;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import dev.cartwheel.jt808.protocol.message.Id;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.safety.Peripherals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages that carry something else. A pass-through {@code type} is 0x00 detailed GNSS data, 0x0B
 * the IC card, 0x41 or 0x42 a serial port, or 0xF0 to 0xFF the vendor's.
 */
public sealed interface TransportMessage extends Message {
    @Id(0x8900)
    record PassDown(@U8 int type, Bytes data) implements TransportMessage {}

    @Id(0x0900)
    record PassUp(@U8 int type, Bytes data) implements TransportMessage {
        /** The data as Su-biao peripheral reports, if it has their type and form. */
        @Derived
        public @Nullable List<? extends Record> peripherals() {
            return Peripherals.in(type, data);
        }
    }

    /** GZIP data, left compressed: the standard does not say whether it includes a header. */
    @Id(0x0901)
    record Compressed(@Prefixed(4) Bytes data) implements TransportMessage {}

    @Id(value = 0x8A00, reply = 0x0A00)
    record PlatformKey(@U32 long exponent, @Sized(128) Bytes modulus) implements TransportMessage {}

    @Id(value = 0x0A00, reply = 0x8A00)
    record TerminalKey(@U32 long exponent, @Sized(128) Bytes modulus) implements TransportMessage {}
}
