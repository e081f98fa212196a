package dev.cartwheel.jt808.protocol.safety;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Wire.Default;
import dev.cartwheel.jt808.protocol.layout.Wire.Sized;
import dev.cartwheel.jt808.protocol.layout.Wire.U8;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Identifies an alarm. A request for its attachments echoes it, in the same {@link Dialect}. */
public record AlarmMark(
        @Sized({7, 30}) String terminalId,
        @Nullable Instant time,
        @U8 int sequence,
        @U8 int attachmentCount,
        @Sized({1, 2}) @Default Bytes reserved) {}
