package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.frame.Outgoing;
import dev.cartwheel.jt808.protocol.layout.Bytes;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUpload;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUploadReply;
import dev.cartwheel.jt808.protocol.session.SessionMessage.PlatformResendRequest;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;

/** Takes photos and uploads them one at a time, each until the gateway says it has all of it. */
final class Camera {
    private static final int MAX_WAITING = 8;

    private final Uplink uplink;
    private final long patience;
    private final ArrayDeque<MediaUpload> waiting = new ArrayDeque<>(1);
    private @Nullable Outgoing current;
    private long heardAt;
    private long lastId = Instant.now().getEpochSecond();

    Camera(Uplink uplink, Duration resendAfter) {
        this.uplink = uplink;
        // Long enough for the gateway to ask for single pieces first.
        patience = 3 * resendAfter.toMillis();
    }

    /** Takes as many of the photos as there is room for, and returns their ids. */
    List<Long> take(int count, int channel, Location location) {
        var ids = new ArrayList<Long>();
        while (ids.size() < count && waiting.size() < MAX_WAITING) {
            ids.add(++lastId);
            waiting.add(new MediaUpload(lastId, 0, 0, 0, channel, location.basic(), TestCard.JPEG));
        }
        return ids;
    }

    void advance(long now) {
        if (waiting.isEmpty() || (current != null && now - heardAt < patience)) return;
        current = uplink.send(waiting.element());
        heardAt = now;
    }

    void onReply(MediaUploadReply reply, long now) {
        if (current == null || reply.mediaId() != waiting.element().mediaId()) return;
        heardAt = now;
        List<Integer> missing = reply.missing();
        if (missing == null || missing.isEmpty()) {
            waiting.remove();
            current = null;
        } else {
            uplink.resend(current, missing);
        }
    }

    void onRequest(PlatformResendRequest request) {
        if (current != null && current.firstSerial() == request.firstSerial())
            uplink.resend(current, request.indexes());
    }

    /** The picture that every camera sees: colour bars, large enough to need several frames. */
    private static final class TestCard {
        static final Bytes JPEG = draw();

        private static Bytes draw() {
            int[] bars = {0xFFFFFF, 0xFFFF00, 0x00FFFF, 0x00FF00, 0xFF00FF, 0xFF0000, 0x0000FF, 0};
            var image = new BufferedImage(320, 240, BufferedImage.TYPE_INT_RGB);
            for (int x = 0; x < image.getWidth(); x++) {
                for (int y = 0; y < image.getHeight(); y++) image.setRGB(x, y, bars[x / 40]);
            }
            var file = new ByteArrayOutputStream();
            try (var out = new MemoryCacheImageOutputStream(file)) {
                ImageIO.write(image, "jpeg", out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return Bytes.copyOf(file.toByteArray());
        }
    }
}
