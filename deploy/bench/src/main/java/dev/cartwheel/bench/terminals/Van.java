package dev.cartwheel.bench.terminals;

import dev.cartwheel.jt808.protocol.Packet;
import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Outgoing;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Items;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.Status;
import dev.cartwheel.jt808.protocol.message.Message;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Authenticate;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.Register;
import dev.cartwheel.jt808.protocol.session.SessionMessage.RegisterReply;
import dev.cartwheel.servers.Failure;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/** What one terminal says, and the check of each reply. Its reports vary as a moving vehicle's. */
final class Van {
    private final Address address;
    private final SplittableRandom random;
    private final Set<Integer> awaited = new HashSet<>();
    private Instant time = Instant.parse("2026-01-01T00:00:00Z");
    private double latitude;
    private double longitude;
    private double mileageKm;
    private int serial;
    private long acknowledged;

    Van(long number) {
        address = Address.of(Long.toString(number), Version.V2013);
        random = new SplittableRandom(number);
        latitude = random.nextDouble(22, 40);
        longitude = random.nextDouble(102, 120);
        mileageKm = random.nextInt(300_000);
    }

    String number() {
        return address.number().toString();
    }

    /** How many of its messages have no reply yet. */
    int awaited() {
        return awaited.size();
    }

    /** Reports, over all its connections. */
    long acknowledged() {
        return acknowledged;
    }

    Outgoing register() {
        return say(new Register(44, 300, "BENCH", "VAN-1", "T000001", 1, "粤B00001", null));
    }

    Outgoing report() {
        time = time.plusSeconds(1);
        latitude += random.nextDouble(-0.0002, 0.0002);
        longitude += random.nextDouble(-0.0002, 0.0002);
        mileageKm += random.nextDouble(0.05);
        return say(
                new Location(
                        0,
                        Status.IGNITION_ON.mask() | Status.FIXED.mask(),
                        latitude,
                        longitude,
                        random.nextInt(20, 220),
                        random.nextInt(1000) / 10.0,
                        random.nextInt(360),
                        time,
                        List.of(
                                Items.MILEAGE_KM.with(mileageKm),
                                Items.SIGNAL_STRENGTH.with(random.nextInt(15, 32)),
                                Items.SATELLITES.with(random.nextInt(6, 19)))));
    }

    /**
     * Gives what to send in return, if anything.
     *
     * @throws Failure unless this is the first reply to a message of this terminal, and a success
     */
    Optional<Outgoing> hear(Packet packet) {
        boolean own = packet.header().address().equals(address);
        if (own
                && packet.body() instanceof RegisterReply reply
                && settles(reply.replySerial(), reply.result())) {
            return Optional.of(say(new Authenticate(reply.authCode())));
        }
        if (own
                && packet.body() instanceof PlatformReply reply
                && settles(reply.replySerial(), reply.result())) {
            acknowledged += reply.replyId() == Location.ID ? 1 : 0;
            return Optional.empty();
        }
        throw new Failure(
                "Terminal " + number() + " did not expect " + Protocol.standard().toJson(packet));
    }

    private boolean settles(int replySerial, int result) {
        return result == Result.SUCCESS && awaited.remove(replySerial);
    }

    private Outgoing say(Message message) {
        Outgoing outgoing = Protocol.standard().encode(message, address, serial);
        awaited.add(serial);
        serial = outgoing.nextSerial();
        return outgoing;
    }
}
