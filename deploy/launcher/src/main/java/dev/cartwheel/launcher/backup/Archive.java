package dev.cartwheel.launcher.backup;

import static java.nio.file.StandardOpenOption.WRITE;

import dev.cartwheel.servers.Failure;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** A backup's file: a ZIP of three entries. One that opens is whole. */
record Archive(ZipFile zip, Manifest manifest) implements AutoCloseable {
    static final String SQL = "mysql.sql";
    static final String RECORDS = "kafka.jsonl";
    static final String MANIFEST = "cartwheel.json";
    static final int FORMAT = 1;

    static final ObjectMapper JSON =
            JsonMapper.builder()
                    .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .build();

    /** Everything that is small enough to hold in memory. */
    record Manifest(
            int format,
            long takenAtMs,
            List<Unconsumed.Topic> topics,
            List<NacosDocuments.Document> nacos,
            Map<String, String> secrets) {
        Instant takenAt() {
            return Instant.ofEpochMilli(takenAtMs);
        }
    }

    /** Reads all of the file, so that damage is found before anything rests on it. */
    static Archive open(Path file) throws IOException {
        if (!Files.isRegularFile(file)) throw new Failure(file + " is not a file");
        try (var zip = new ZipFile(file.toFile())) {
            for (String name : List.of(MANIFEST, SQL, RECORDS)) verify(zip, name);
            JsonNode tree = JSON.readTree(zip.getInputStream(zip.getEntry(MANIFEST)));
            if (tree.path("format").asInt() != FORMAT) {
                throw new ZipException("its format is not number " + FORMAT);
            }
            Manifest manifest = JSON.treeToValue(tree, Manifest.class);
            if (!manifest.secrets().keySet().stream().allMatch(n -> n.matches("\\w[\\w.-]*"))) {
                throw new ZipException("the name of a secret is not a plain file name");
            }
            return new Archive(new ZipFile(file.toFile()), manifest);
        } catch (IOException | JacksonException e) {
            // Jackson's messages quote the text, which holds secrets.
            String reason = e instanceof JacksonException ? "bad " + MANIFEST : e.getMessage();
            throw new Failure(
                    "%s cannot be read as a whole Cartwheel backup: %s. Nothing was changed."
                            .formatted(file, reason),
                    e);
        }
    }

    /** ZipFile does not compare checksums by itself. */
    private static void verify(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) throw new ZipException("it has no " + name);
        try (var content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            long size = content.transferTo(OutputStream.nullOutputStream());
            if (size != entry.getSize() || content.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(name + " is damaged");
            }
        }
    }

    InputStream read(String entry) throws IOException {
        return zip.getInputStream(zip.getEntry(entry));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    /** A file that only its owner can read, and that gets its name once it is whole and on disk. */
    static final class Draft implements AutoCloseable {
        private final Path target;
        private final Path draft;
        private final ZipOutputStream zip;

        Draft(Path target) throws IOException {
            this.target = target;
            this.draft = Files.createTempFile(target.getParent(), "cartwheel-backup-", ".part");
            draft.toFile().deleteOnExit();
            this.zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)));
            zip.setLevel(Deflater.BEST_SPEED);
        }

        /** Ends the entry before. The stream is not for the caller to close. */
        OutputStream begin(String entry) throws IOException {
            zip.putNextEntry(new ZipEntry(entry));
            return zip;
        }

        void complete(Manifest manifest) throws IOException {
            begin(MANIFEST)
                    .write(JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
            zip.close();
            try (FileChannel written = FileChannel.open(draft, WRITE)) {
                written.force(true);
            }
            Files.move(draft, target);
        }

        @Override
        public void close() throws IOException {
            Files.deleteIfExists(draft);
            zip.close();
        }
    }
}
