package dev.cartwheel.jt808.fleet.terminal;

import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.protocol.LineDecoder;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Access;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Profile;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.node.ObjectNode;

@RestController
@Profile(Roles.FLEET)
@Access(Role.OPERATOR)
@Tag(name = "Terminals")
final class DecoderRoute {
    private static final int MAX_LINES = 200;

    /**
     * @param hex frames, one a line
     * @param lenient whether to accept an unescaped 7d and a wrong length field
     */
    record DecodingRequest(@Nullable String hex, @Nullable Boolean lenient) {}

    @PostMapping("/api/v1/frame-decodings")
    @Operation(
            summary = "Decode frames, as `./cartwheel jt808 decode` does",
            description = "Nothing is stored or sent.")
    Page<ObjectNode> decodeFrames(@RequestBody DecodingRequest body) {
        String hex = body.hex();
        if (hex == null || hex.isBlank() || hex.lines().count() > MAX_LINES) {
            throw Problem.invalid("hex", "must have 1 to " + MAX_LINES + " lines");
        }
        var decoder =
                new LineDecoder(
                        Boolean.TRUE.equals(body.lenient())
                                ? FrameReader.lenient()
                                : FrameReader.strict());
        return new Page<>(
                hex.lines().flatMap(line -> decoder.decode(line).stream()).toList(), null);
    }
}
