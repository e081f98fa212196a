package dev.cartwheel.jt808.fleet.track;

import static java.util.Objects.requireNonNull;

import dev.cartwheel.jt808.protocol.Protocol;
import dev.cartwheel.store.Batches;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Stores each position once, and reads them back in order. */
@Component
public final class Tracks {
    private static final int KEYS_A_QUERY = 500;
    private static final int POINTS_A_PAGE = 2000;

    private final TrackMapper mapper;
    private final Batches batches;
    private final Protocol protocol;

    public record Latest(Instant seenAt, @Nullable Position position) {}

    /** A place in a track's order. */
    record Cursor(Instant at, Instant deviceTime, long digest) {
        static Cursor before(Instant time) {
            return new Cursor(time, Instant.EPOCH.minusSeconds(1), 0);
        }

        static Cursor of(Point point) {
            return new Cursor(point.at(), point.deviceTime(), point.digest());
        }
    }

    Tracks(TrackMapper mapper, Batches batches, Protocol protocol) {
        this.mapper = mapper;
        this.batches = batches;
        this.protocol = protocol;
    }

    /**
     * Call inside a transaction.
     *
     * @param seen when each terminal was last heard; it names the terminal of every report
     * @return the reports that were not in the track yet, in order
     */
    public List<Arrival> store(Map<String, Instant> seen, List<Report> reports) {
        Map<String, Head> heads = new TreeMap<>();
        mapper.lockHeads(seen.keySet()).forEach(head -> heads.put(head.terminal, head));
        seen.forEach((terminal, time) -> heads.computeIfAbsent(terminal, Head::of).see(time));
        Set<Point.Key> known = new HashSet<>();
        reports.stream()
                .map(Report::point)
                .filter(point -> requireNonNull(heads.get(point.terminal())).mayHold(point))
                .map(Point::key)
                .gather(Gatherers.windowFixed(KEYS_A_QUERY))
                .forEach(keys -> known.addAll(mapper.stored(keys)));
        List<Arrival> arrivals = new ArrayList<>(reports.size());
        for (Report report : reports) {
            if (known.add(report.point().key())) {
                arrivals.add(requireNonNull(heads.get(report.point().terminal())).advance(report));
            }
        }
        batches.run(
                TrackMapper.class,
                arrivals,
                (tracks, arrival) -> tracks.insert(arrival.report().point()));
        batches.run(TrackMapper.class, heads.values(), TrackMapper::saveHead);
        return arrivals;
    }

    public Map<String, Latest> latest(List<String> terminals) {
        Map<String, Latest> latest = new HashMap<>();
        for (Head head : terminals.isEmpty() ? List.<Head>of() : mapper.findHeads(terminals)) {
            latest.put(
                    head.terminal,
                    new Latest(head.seenAt, head.fix == null ? null : view(head.fix.point())));
        }
        return latest;
    }

    /** The fixes of a span, oldest first, with both ends included. */
    public Stream<Sighting> sightings(String terminal, Instant from, Instant to) {
        return all(terminal, Cursor.before(from), to)
                .flatMap(point ->
                        Sighting.of(new Report(point, point.location(protocol), 0)).stream());
    }

    /** Reads a page at a time, as the stream is consumed. */
    Stream<Point> all(String terminal, Cursor start, Instant to) {
        return Stream.iterate(
                        after(terminal, start, to, POINTS_A_PAGE),
                        points -> !points.isEmpty(),
                        points ->
                                points.size() < POINTS_A_PAGE
                                        ? List.of()
                                        : after(
                                                terminal,
                                                Cursor.of(points.getLast()),
                                                to,
                                                POINTS_A_PAGE))
                .flatMap(List::stream);
    }

    List<Point> after(String terminal, Cursor after, Instant to, int limit) {
        return mapper.after(terminal, after, to, limit);
    }

    Position view(Point point) {
        return Position.of(point, protocol);
    }
}
