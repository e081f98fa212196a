package dev.cartwheel.jt808;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.jt808.protocol.frame.Header;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.layout.Version;
import dev.cartwheel.jt808.protocol.location.LocationMessage.LocationBatch;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUpload;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUploadReply;
import dev.cartwheel.jt808.protocol.session.Result;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformResendRequest;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class SplitMessageTest extends GatewayTest {
    private final String photos = "/terminals/" + number + "/photos";

    private static MediaUpload photo(int size) {
        byte[] file = new byte[size];
        new Random(size).nextBytes(file);
        return new MediaUpload(7, 0, 0, 1, 2, fix(ago(5), 0), Bytes.copyOf(file));
    }

    private static List<Integer> results(Device device, List<Bytes> frames) {
        device.write(Bytes.join(frames));
        return frames.stream().map(_ -> device.next(PlatformReply.class).result()).toList();
    }

    @Test
    void aLargePhotoSentTwiceIsStoredOnce() {
        Device device = online(number, Version.V2019, PORT);
        MediaUpload upload = photo(1_200_000);
        for (int time = 0; time < 2; time++) {
            assertThat(results(device, device.frames(upload, Header.MAX_BODY))).containsOnly(0);
            assertThat(device.next().body()).isEqualTo(MediaUploadReply.complete(7));
        }
        device.report(fix(ago(0), 0));
        track(number, 1);

        JsonNode listed = items(photos, 1).get(0);
        assertThat(listed.path("channel").asInt()).isEqualTo(2);
        Api.Answer file = API.get("/" + listed.path("href").asString());
        assertThat(file.header("Content-Type")).isEqualTo("image/jpeg");
        assertThat(Bytes.copyOf(file.response().body()).equals(upload.data())).isTrue();
        assertThat(
                        SQL.queryForObject(
                                "SELECT COUNT(*) FROM message_piece WHERE terminal = ?",
                                Integer.class,
                                number))
                .isZero();
        API.get("/terminals/1/photos/" + listed.path("id").asString()).refused(404);
    }

    @Test
    void aPhotoInOneFrameGetsOnlyItsOwnReply() {
        Device device = online();
        device.send(photo(100));
        assertThat(device.next().body()).isEqualTo(MediaUploadReply.complete(7));
        items(photos, 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"V2013", "V2019"})
    void missingPiecesAreAskedFor(Version version) {
        Device device = online(number, version, PORT);
        List<Bytes> pieces =
                device.frames(new LocationBatch(1, List.of(fix(ago(9), 0), fix(ago(8), 0))), 20);
        assertThat(results(device, List.of(pieces.get(3), pieces.get(1)))).containsOnly(0);

        assertThat(device.next().body()).isEqualTo(new PlatformResendRequest(2, List.of(1, 3)));

        assertThat(results(device, List.of(pieces.get(0), pieces.get(2)))).containsOnly(0);
        track(number, 2);
    }

    @Test
    void acknowledgedPiecesCountEvenIfTheConnectionChangesMidway() {
        Device before = online();
        List<Bytes> pieces =
                before.frames(new LocationBatch(1, List.of(fix(ago(9), 0), fix(ago(8), 0))), 20);
        assertThat(results(before, pieces.subList(0, 2))).containsOnly(0);
        assertThat(results(connect(number, PORT).authenticated(), pieces.subList(2, 4)))
                .containsOnly(0);
        track(number, 2);
    }

    @Test
    void splitMessagesAreBoundedInBytesAndTime() {
        Extra server =
                server(
                        "split.max-bytes",
                        "3000B",
                        "split.max-total-bytes",
                        "3000B",
                        "split.max-age",
                        "2s");
        Device device = online(number, Version.V2013, server.port());
        Device other = online(newNumber(), Version.V2013, server.port());
        assertThat(results(device, device.frames(photo(9000), 1000).subList(0, 3)))
                .containsExactly(0, 0, Result.FAILURE);
        assertThat(results(device, device.frames(photo(9000), 1000).subList(0, 2))).containsOnly(0);
        assertThat(results(other, other.frames(photo(9000), 1000).subList(0, 2)))
                .containsExactly(0, Result.FAILURE);

        await().until(() -> server.metrics().get("cartwheel.terminal.split").gauge().value() == 0);
    }
}
