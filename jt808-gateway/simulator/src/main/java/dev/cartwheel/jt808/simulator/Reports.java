package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.frame.Outgoing;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationBatch;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Makes a terminal's reports and holds each until the gateway has answered it. */
final class Reports {
    private static final int MAX_STORED = 1000;
    private static final int BATCH = 20;
    private static final int STORED_OFFLINE = 1;

    private static final class Flight {
        final Outgoing message;
        final List<Location> reports;
        long sentAt;

        Flight(Outgoing message, List<Location> reports, long sentAt) {
            this.message = message;
            this.reports = reports;
            this.sentAt = sentAt;
        }
    }

    private final Plan plan;
    private final Vehicle vehicle;
    private final Uplink uplink;
    private final Tally tally;
    private final ArrayDeque<Location> stored = new ArrayDeque<>(1);

    /** By serial, the one sent longest ago first. */
    private final LinkedHashMap<Integer, Flight> flights = new LinkedHashMap<>();

    final List<Location> acknowledged = new ArrayList<>();
    private long limit;
    private long made;
    private long interval;
    private long trackingInterval;
    private long trackingUntil;
    private long dueAt;
    private int storedOffline;

    /** {@code phase}, from 0 to 1, spreads a fleet's reports over the interval. */
    Reports(Plan plan, Vehicle vehicle, Uplink uplink, Tally tally, double phase) {
        this.plan = plan;
        this.vehicle = vehicle;
        this.uplink = uplink;
        this.tally = tally;
        limit = plan.recording ? Math.min(plan.reportsEach, Plan.MAX_RECORDED) : plan.reportsEach;
        interval = plan.interval.toMillis();
        dueAt = (long) (phase * interval);
    }

    /** Starts the schedule, which waits for the first time that the terminal is online. */
    void begin(long now) {
        dueAt += now;
    }

    void stop() {
        limit = made;
    }

    boolean isFinished() {
        return made >= limit && stored.isEmpty() && flights.isEmpty();
    }

    boolean isWaiting() {
        return !flights.isEmpty();
    }

    void reportEvery(long millis, long now) {
        interval = millis;
        dueAt = Math.min(dueAt, now + millis);
    }

    /** Reports at another interval until a time. */
    void track(long millis, long until, long now) {
        trackingInterval = millis;
        trackingUntil = until;
        dueAt = Math.min(dueAt, now + millis);
    }

    /** Reports at once, as terminals do when an alarm changes. */
    void reportNow(long now) {
        dueAt = Math.min(dueAt, now);
    }

    void advance(long now, boolean online) {
        long every = now < trackingUntil ? trackingInterval : interval;
        if (every == 0) {
            dueAt = now;
            while (online && made < limit && stored.size() + flights.size() < plan.window)
                make(now);
        }
        for (; every > 0 && dueAt <= now && made < limit; dueAt += every) {
            if (stored.size() < MAX_STORED) make(now);
            else tally.skipped++;
        }
        if (!online) {
            storedOffline = stored.size();
            return;
        }
        resendSentBefore(now - plan.resendAfter.toMillis(), now);
        while (!stored.isEmpty() && flights.size() < plan.window) launch(now);
    }

    /** Sends again, under the same serial, what has been in flight since a time or longer. */
    void resendSentBefore(long time, long now) {
        for (int left = flights.size();
                left > 0 && flights.firstEntry().getValue().sentAt <= time;
                left--) {
            Flight flight = flights.firstEntry().getValue();
            flight.sentAt = now;
            flights.putLast(flight.message.firstSerial(), flight);
            tally.resent += flight.reports.size();
            uplink.resend(flight.message);
        }
    }

    /** Settles the reports that a reply quotes. A plain failure leaves them to be sent again. */
    void onReply(PlatformReply reply) {
        Flight flight = flights.get(reply.replySerial());
        if (flight == null
                || flight.message.messageId() != reply.replyId()
                || reply.result() == Result.FAILURE) return;
        flights.remove(reply.replySerial());
        if (reply.result() == Result.SUCCESS || reply.result() == Result.ALARM_HANDLED) {
            tally.acknowledged += flight.reports.size();
            if (plan.recording) acknowledged.addAll(flight.reports);
        } else {
            tally.rejected += flight.reports.size();
        }
    }

    private void make(long now) {
        Instant first = plan.firstReportTime;
        Instant time =
                first == null
                        ? Instant.now().truncatedTo(ChronoUnit.SECONDS)
                        : first.plusSeconds(made);
        stored.add(vehicle.locate(now, time, ++made));
        tally.reports++;
    }

    private void launch(long now) {
        boolean batch = storedOffline > 1 && uplink.address.version() != Version.V2011;
        List<Location> reports =
                Stream.generate(stored::remove)
                        .limit(batch ? Math.min(storedOffline, BATCH) : 1)
                        .toList();
        storedOffline = Math.max(0, storedOffline - reports.size());
        Outgoing message =
                uplink.send(
                        batch ? new LocationBatch(STORED_OFFLINE, reports) : reports.getFirst());
        Flight overtaken =
                flights.putLast(message.firstSerial(), new Flight(message, reports, now));
        // The serials have gone round while it waited: it needs a new one.
        if (overtaken != null) stored.addAll(overtaken.reports);
    }
}
