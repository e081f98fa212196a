package dev.cartwheel.jt808.fleet.photo;

import dev.cartwheel.auth.Role;
import dev.cartwheel.jt808.fleet.Roles;
import dev.cartwheel.jt808.fleet.registry.Terminals;
import dev.cartwheel.web.Page;
import dev.cartwheel.web.PageRequest;
import dev.cartwheel.web.PathIds;
import dev.cartwheel.web.Problem;
import dev.cartwheel.web.servlet.Access;
import dev.cartwheel.web.servlet.InDatum;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.context.annotation.Profile;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Profile(Roles.FLEET)
@RequestMapping("/api/v1/terminals/{number}/photos")
@Access(Role.OPERATOR)
@Tag(name = "Photos")
final class PhotoRoutes {
    private final Terminals terminals;
    private final PhotoMapper photos;

    PhotoRoutes(Terminals terminals, PhotoMapper photos) {
        this.terminals = terminals;
        this.photos = photos;
    }

    @InDatum
    @GetMapping
    @Operation(summary = "List a terminal's photos and recordings, newest first")
    Page<Photo> listPhotos(@PathVariable String number, PageRequest page) {
        return page.page(
                photos.before(
                        terminals.requireKnown(number),
                        page.afterNumber(Long.MAX_VALUE),
                        page.fetchSize()),
                Photo::id);
    }

    /** The bytes are a terminal's, so a browser is told never to take them for a page. */
    @GetMapping("/{id}")
    @Operation(summary = "Download a photo or recording")
    ResponseEntity<byte[]> downloadPhoto(@PathVariable String number, @PathVariable String id) {
        Photo photo =
                photos.find(Terminals.numberOf(number), PathIds.parse(id, "photo"))
                        .orElseThrow(() -> Problem.notFound("photo"));
        return ResponseEntity.ok()
                .contentType(MediaType.valueOf(photo.contentType()))
                .header("X-Content-Type-Options", "nosniff")
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.attachment()
                                .filename(photo.fileName())
                                .build()
                                .toString())
                .body(photos.content(photo.id()).orElseThrow(() -> Problem.notFound("photo")));
    }
}
