package dev.cartwheel.jt808.protocol;

import dev.cartwheel.jt808.protocol.layout.Keys;
import dev.cartwheel.jt808.protocol.layout.Table;
import dev.cartwheel.jt808.protocol.location.Items;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage;
import dev.cartwheel.jt808.protocol.media.MediaMessage;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.session.SessionMessage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The list of what the standards define. */
final class Standard {
    private static final List<Class<? extends Message>> FAMILIES =
            List.of(
                    SessionMessage.class,
                    Location.class,
                    LocationMessage.class,
                    MediaMessage.class);

    private Standard() {}

    static Protocol addTo(Protocol empty) {
        return empty.withMessages(FAMILIES.stream().flatMap(Standard::members).toList())
                .withKeys(Table.ITEMS, Keys.declaredIn(Items.class));
    }

    private static Stream<Class<? extends Message>> members(Class<? extends Message> family) {
        if (!family.isSealed()) return Stream.of(family);
        return Arrays.stream(family.getPermittedSubclasses())
                .map(type -> type.asSubclass(Message.class));
    }
}
