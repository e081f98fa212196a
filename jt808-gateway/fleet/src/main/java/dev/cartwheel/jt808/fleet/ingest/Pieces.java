package dev.cartwheel.jt808.fleet.ingest;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.frame.Reassembler;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.server.ServerSettings;
import dev.cartwheel.store.Batches;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * Joins the split messages that no server saw whole. Each piece is acknowledged once Kafka has it,
 * so a terminal that loses its connection midway sends only the rest, perhaps to another instance.
 */
@Component
final class Pieces {
    private final PieceMapper mapper;
    private final Batches batches;
    private final Reassembler.Limits limits;

    Pieces(PieceMapper mapper, Batches batches, ServerSettings settings) {
        this.mapper = mapper;
        this.batches = batches;
        this.limits = settings.split().limits();
    }

    /** The whole messages among these, and then those that their pieces complete. */
    List<Sent> wholes(List<Sent> messages) {
        List<Sent> wholes = new ArrayList<>(messages.size());
        Map<PieceMapper.Split, List<Sent>> loose = new LinkedHashMap<>();
        for (Sent message : messages) {
            if (message.piece() != 0) {
                loose.computeIfAbsent(splitOf(message), _ -> new ArrayList<>()).add(message);
                continue;
            }
            wholes.add(message);
            if (message.total() != 0) {
                loose.remove(splitOf(message));
                mapper.delete(splitOf(message));
            }
        }
        batches.run(
                PieceMapper.class,
                loose.values().stream().flatMap(List::stream).toList(),
                (rows, piece) ->
                        rows.insert(
                                splitOf(piece),
                                new PieceMapper.Stored(
                                        piece.piece(),
                                        piece.serial(),
                                        piece.receivedAt().toEpochMilli(),
                                        piece.body().hex())));
        loose.forEach((split, pieces) -> {
            if (mapper.countPieces(split) == split.total()) {
                wholes.addAll(join(split, pieces.getLast()));
            }
        });
        return wholes;
    }

    private List<Sent> join(PieceMapper.Split split, Sent last) {
        var reassembler = new Reassembler(limits);
        Address address = Address.of(split.terminal(), last.version());
        List<Sent> joined = new ArrayList<>();
        for (PieceMapper.Stored stored : mapper.newest(split).reversed()) {
            var header =
                    new Header(
                            split.messageId(),
                            address,
                            stored.serial(),
                            0,
                            split.total(),
                            stored.piece());
            if (reassembler.accept(header, Bytes.ofHex(stored.bodyHex()), stored.receivedAtMs())
                    instanceof Reassembler.Complete whole) {
                joined.add(
                        new Sent(
                                split.terminal(),
                                last.version(),
                                last.receivedAt(),
                                split.messageId(),
                                whole.header().serial(),
                                split.total(),
                                0,
                                whole.body()));
            }
        }
        if (!joined.isEmpty()) {
            mapper.delete(split);
        }
        return joined;
    }

    private static PieceMapper.Split splitOf(Sent message) {
        return new PieceMapper.Split(message.terminal(), message.messageId(), message.total());
    }
}
