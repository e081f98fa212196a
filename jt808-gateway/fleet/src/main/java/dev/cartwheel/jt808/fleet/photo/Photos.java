package dev.cartwheel.jt808.fleet.photo;

import dev.cartwheel.id.Snowflake;
import dev.cartwheel.jt808.fleet.track.Point;
import dev.cartwheel.jt808.protocol.media.MediaMessage.MediaUpload;
import org.springframework.stereotype.Component;

/** Stores each upload once, however often it is sent. */
@Component
public final class Photos {
    private final PhotoMapper mapper;
    private final Snowflake ids;

    Photos(PhotoMapper mapper, Snowflake ids) {
        this.mapper = mapper;
        this.ids = ids;
    }

    /**
     * @param taken where and when, with the digest of the whole message
     */
    public void store(MediaUpload upload, Point taken) {
        var photo =
                new Photo(
                        ids.nextId(),
                        taken.terminal(),
                        upload.mediaId(),
                        upload.format(),
                        upload.event(),
                        upload.channel(),
                        taken.at(),
                        taken.receivedAt(),
                        taken.latitude(),
                        taken.longitude(),
                        upload.data().length());
        mapper.insert(photo, taken.digest(), upload.data().toArray());
    }
}
