package dev.cartwheel.jt808.protocol.frame;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Joins the pieces of one terminal's split messages, within bounds of bytes, messages and time.
 *
 * <p>Pieces are grouped by message id and total, since terminals skip serials between pieces. Time
 * is passed in, as milliseconds on any steady clock. Not thread-safe.
 */
public final class Reassembler {
    /** Charged for each piece on top of its bytes, so that empty pieces are bounded too. */
    private static final int PIECE_OVERHEAD = 96;

    /** The most indexes that every kind of resend request can carry. */
    private static final int MAX_MISSING = 125;

    /**
     * What one terminal may hold, and for how long.
     *
     * @param patience how long a message may be silent before its missing pieces are asked for
     * @param requests how often they are asked for before the message is given up
     * @param maxAge how long a message may take in all
     */
    public record Limits(
            int maxBytes, int maxMessages, Duration patience, int requests, Duration maxAge) {
        public static final Limits DEFAULT =
                new Limits(2 << 20, 4, Duration.ofSeconds(10), 3, Duration.ofMinutes(10));
    }

    /** What became of a piece. */
    public sealed interface Result {}

    /** The last piece came. The header is that of piece 1, as if the message had not been split. */
    public record Complete(Header header, Bytes body) implements Result {}

    /** The piece is held, or was seen before; either way it can be acknowledged. */
    public record Held() implements Result {}

    /** The piece is impossible or over a limit, and is not held. */
    public record Refused(String reason) implements Result {}

    /**
     * Pieces to ask for again.
     *
     * @param firstSerial the serial of piece 1, guessed from another piece when that one is lost
     * @param firstPiece the bytes of piece 1, if it came; an upload's media id is at their start
     */
    public record Gap(
            int messageId, int firstSerial, List<Integer> missing, @Nullable Bytes firstPiece) {}

    private record Piece(Header header, Bytes body) {
        int cost() {
            return body.length() + PIECE_OVERHEAD;
        }
    }

    private static final class Partial {
        final TreeMap<Integer, Piece> pieces = new TreeMap<>();
        final long startedAt;
        long heardAt;
        int requests;
        int bytes;

        Partial(long now) {
            startedAt = now;
        }

        Piece earliest() {
            return pieces.firstEntry().getValue();
        }

        /** Whether a piece contradicts those held, and so starts another message. */
        boolean isSupersededBy(Piece piece) {
            Header header = piece.header();
            Piece held = pieces.get(header.packageIndex());
            if (held != null && !held.body().equals(piece.body())) return true;
            if (header.packageIndex() != 1) return false;
            if (held != null) return held.header().serial() != header.serial();
            return (short) (earliest().header().serial() - header.serial()) < 0;
        }
    }

    /** The serials that the last finished message spanned, by which its late copies are known. */
    private record Finished(int group, int firstSerial, int span, long at) {}

    private final Limits limits;
    private final Map<Integer, Partial> partials = new LinkedHashMap<>();
    private @Nullable Finished finished;

    public Reassembler(Limits limits) {
        this.limits = limits;
    }

    public Result accept(Header header, Bytes body, long nowMillis) {
        int total = header.packageTotal();
        int index = header.packageIndex();
        if (index < 1 || index > total)
            return new Refused("there is no piece " + index + " of " + total);
        int group = (header.messageId() << 16) | total;
        var piece = new Piece(header, body);

        Partial partial = partials.get(group);
        if (isLateCopy(group, header, partial, nowMillis)) return new Held();
        if (partial == null || partial.isSupersededBy(piece) || isTooOld(partial, nowMillis)) {
            partials.remove(group);
            if (partials.size() >= limits.maxMessages()) {
                return new Refused(
                        "more than " + limits.maxMessages() + " split messages are open");
            }
            partial = new Partial(nowMillis);
            partials.put(group, partial);
        }
        if (partial.pieces.containsKey(index)) return new Held();
        if (heldBytes() + piece.cost() > limits.maxBytes()) {
            partials.remove(group);
            return new Refused("split messages hold more than " + limits.maxBytes() + " bytes");
        }
        partial.pieces.put(index, piece);
        partial.bytes += piece.cost();
        partial.heardAt = nowMillis;
        partial.requests = 0;
        return partial.pieces.size() < total ? new Held() : finish(group, partial, nowMillis);
    }

    /** Drops what has run out of time and names the pieces to ask for. Call it now and then. */
    public List<Gap> overdue(long nowMillis) {
        var gaps = new ArrayList<Gap>();
        for (Iterator<Partial> each = partials.values().iterator(); each.hasNext(); ) {
            Partial partial = each.next();
            boolean silent = nowMillis - partial.heardAt >= limits.patience().toMillis();
            if (isTooOld(partial, nowMillis) || (silent && partial.requests >= limits.requests())) {
                each.remove();
            } else if (silent) {
                partial.requests++;
                partial.heardAt = nowMillis;
                gaps.add(gap(partial));
            }
        }
        return gaps;
    }

    public boolean isEmpty() {
        return partials.isEmpty();
    }

    /** The memory held, as counted against {@link Limits#maxBytes}. */
    public long heldBytes() {
        return partials.values().stream().mapToLong(partial -> partial.bytes).sum();
    }

    private boolean isTooOld(Partial partial, long now) {
        return now - partial.startedAt >= limits.maxAge().toMillis();
    }

    private boolean isLateCopy(int group, Header header, @Nullable Partial open, long now) {
        Finished last = finished;
        if (last == null || last.group() != group || header.packageIndex() == 1) return false;
        if (now - last.at() >= limits.maxAge().toMillis()) return false;
        // A sender that starts over from the same piece 1 is sending it all again.
        if (open != null && open.earliest().header().serial() == last.firstSerial()) return false;
        return ((header.serial() - last.firstSerial()) & 0xFFFF) <= last.span();
    }

    private Complete finish(int group, Partial partial, long now) {
        partials.remove(group);
        Header first = partial.earliest().header();
        int span =
                (short) (partial.pieces.lastEntry().getValue().header().serial() - first.serial());
        finished = new Finished(group, first.serial(), span, now);
        return new Complete(
                new Header(
                        first.messageId(),
                        first.address(),
                        first.serial(),
                        first.encryption(),
                        0,
                        0),
                Bytes.join(partial.pieces.values().stream().map(Piece::body).toList()));
    }

    private static Gap gap(Partial partial) {
        Piece earliest = partial.earliest();
        Header header = earliest.header();
        List<Integer> missing =
                IntStream.rangeClosed(1, header.packageTotal())
                        .filter(index -> !partial.pieces.containsKey(index))
                        .limit(MAX_MISSING)
                        .boxed()
                        .toList();
        return new Gap(
                header.messageId(),
                (header.serial() - header.packageIndex() + 1) & 0xFFFF,
                missing,
                header.packageIndex() == 1 ? earliest.body() : null);
    }
}
