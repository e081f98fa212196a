package dev.cartwheel.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JVM. It runs from copies of its class path, so that a rebuild does not disturb it. */
public abstract class JavaDaemon extends Daemon {
    private volatile @Nullable ClassArchive archive;

    protected JavaDaemon(String name, Site site, List<Integer> ports) {
        super(name, site, ports);
    }

    /** Completes a command that so far has only the JVM's options. */
    protected final Command running(Command java, Program program) throws IOException {
        Path copies = directory().resolve("program");
        Disk.delete(copies);
        Files.createDirectory(copies);
        ClassArchive libraries = ClassArchive.of(java, program.libraries());
        archive = libraries;
        // An archive holds for any class path that begins with the one it was made from.
        var classPath = new ArrayList<>(List.of(libraries.classPath()));
        for (Path own : program.own()) {
            Path copy = copies.resolve(own.getFileName());
            Disk.copy(own, copy);
            classPath.add(copy.toString());
        }
        return java.with(libraries.option())
                .with("-cp", String.join(File.pathSeparator, classPath), program.mainClass());
    }

    @Override
    protected final void becameReady() throws IOException {
        ClassArchive started = archive;
        if (started != null) started.keepRecording();
    }
}
