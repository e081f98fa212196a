package dev.cartwheel.jt808.protocol.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ReassemblerTest {
    private static final Address TERMINAL = Address.of("13900000001", Version.V2013);

    private final Reassembler reassembler =
            new Reassembler(
                    new Reassembler.Limits(
                            1000, 2, Duration.ofMillis(10), 2, Duration.ofMillis(100)));
    private long now;

    private Reassembler.Result piece(int index, int total, int serial, String hex) {
        return reassembler.accept(
                new Header(0x0801, TERMINAL, serial, 0, total, index), Bytes.ofHex(hex), now);
    }

    private static Reassembler.Complete complete(int serial, String hex) {
        return new Reassembler.Complete(new Header(0x0801, TERMINAL, serial), Bytes.ofHex(hex));
    }

    @Test
    void aSplitMessageIsJoinedInAnyOrderWithRepeats() {
        for (int seed = 0; seed < 200; seed++) {
            var random = new SplittableRandom(seed);
            byte[] body = new byte[random.nextInt(1024, 8000)];
            random.nextBytes(body);
            var message =
                    new Outgoing(0x0801, TERMINAL, 0xFFFF - random.nextInt(8), Bytes.copyOf(body));
            var joiner = new Reassembler(Reassembler.Limits.DEFAULT);
            var reader = FrameReader.strict();
            Reassembler.Result result;
            do {
                int index = 1 + random.nextInt(message.pieces());
                ByteBuf wire = Unpooled.buffer();
                new FrameWriter().write(wire, message, index);
                assertThat(reader.next(wire)).isEqualTo(FrameReader.Outcome.FRAME);
                assertThat(message.indexOf(reader.frame().serial())).isEqualTo(index);
                result = joiner.accept(reader.frame().header(), reader.frame().body(), 0);
            } while (result instanceof Reassembler.Held);

            assertThat(result)
                    .as("seed %d", seed)
                    .isEqualTo(complete(message.firstSerial(), message.body().hex()));
            assertThat(joiner.isEmpty()).isTrue();
        }
    }

    @Test
    void aBodyIsSplitOnlyPastOneFrame() {
        assertThat(new Outgoing(1, TERMINAL, 0, Bytes.copyOf(new byte[1023])).pieces())
                .isEqualTo(1);
        assertThat(new Outgoing(1, TERMINAL, 0xFFFF, Bytes.copyOf(new byte[1024])).nextSerial())
                .isEqualTo(1);
    }

    @Test
    void aNewFirstPieceAbandonsTheOldMessage() {
        piece(1, 3, 10, "a1");
        piece(3, 3, 12, "a3");
        piece(1, 3, 20, "b1");

        assertThat(piece(2, 3, 21, "b2")).isEqualTo(new Reassembler.Held());
        assertThat(piece(3, 3, 22, "b3")).isEqualTo(complete(20, "b1b2b3"));
    }

    @Test
    void leftoversOfAnEarlierMessageAreNotJoinedToTheNext() {
        piece(2, 2, 11, "a2");

        assertThat(piece(1, 2, 20, "b1")).isEqualTo(new Reassembler.Held());
        assertThat(piece(2, 2, 21, "b2")).isEqualTo(complete(20, "b1b2"));
    }

    @Test
    void aLateCopyOfAFinishedPieceJoinsNothing() {
        piece(1, 2, 10, "a1");
        piece(2, 2, 11, "a2");
        piece(2, 2, 11, "a2");
        assertThat(reassembler.isEmpty()).isTrue();

        piece(1, 2, 12, "b1");
        assertThat(piece(2, 2, 11, "a2")).isEqualTo(new Reassembler.Held());
        assertThat(piece(2, 2, 13, "b2")).isEqualTo(complete(12, "b1b2"));
    }

    @Test
    void aMessageSentAgainWholeIsJoinedAgain() {
        for (int time = 0; time < 2; time++) {
            piece(1, 2, 10, "a1");
            assertThat(piece(2, 2, 11, "a2")).isEqualTo(complete(10, "a1a2"));
        }
    }

    @Test
    void missingPiecesAreAskedForAndThenGivenUp() {
        piece(2, 4, 0, "a2");
        var gap = new Reassembler.Gap(0x0801, 0xFFFF, List.of(1, 3, 4), null);

        assertThat(reassembler.overdue(9)).isEmpty();
        assertThat(reassembler.overdue(10)).containsExactly(gap);
        assertThat(reassembler.overdue(20)).containsExactly(gap);
        assertThat(reassembler.overdue(30)).isEmpty();
        assertThat(reassembler.isEmpty()).isTrue();
    }

    @Test
    void aTrickleCannotKeepAMessageOpen() {
        piece(1, 9, 1, "a1");
        now = 99;
        piece(2, 9, 2, "a2");

        assertThat(reassembler.overdue(100)).isEmpty();
        assertThat(reassembler.heldBytes()).isZero();
    }

    @Test
    void impossiblePiecesAndThosePastALimitAreRefused() {
        assertThat(piece(0, 2, 1, ""))
                .isEqualTo(new Reassembler.Refused("there is no piece 0 of 2"));
        assertThat(piece(3, 2, 1, ""))
                .isEqualTo(new Reassembler.Refused("there is no piece 3 of 2"));
        piece(1, 0xFFFF, 1, "00".repeat(500));
        piece(1, 3, 2, "");
        assertThat(piece(1, 4, 3, ""))
                .isEqualTo(new Reassembler.Refused("more than 2 split messages are open"));
        assertThat(reassembler.overdue(10).getFirst().missing()).hasSize(125);
        assertThat(piece(2, 0xFFFF, 4, "00".repeat(500)))
                .isEqualTo(new Reassembler.Refused("split messages hold more than 1000 bytes"));
        assertThat(reassembler.heldBytes()).isLessThan(100);
    }
}
