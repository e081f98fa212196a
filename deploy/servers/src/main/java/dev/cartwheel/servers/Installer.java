package dev.cartwheel.servers;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds a native server, or installs it without root rights into a cache that all of the user's
 * stacks and tests share.
 *
 * @param sources where to look, in order: any of {@code path}, {@code conda} and {@code apt}
 */
record Installer(List<Path> path, Path cache, List<String> sources) {
    /** How a server is known: by its executables, on conda-forge, and in Debian and Ubuntu. */
    record Software(List<String> executables, String condaSpec, String aptPackage) {}

    static Installer from(Map<String, String> environment) {
        // Debian keeps mysqld in /usr/sbin, which only root has on the PATH.
        String path = environment.getOrDefault("PATH", "") + ":/usr/sbin";
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        String caches = environment.getOrDefault("XDG_CACHE_HOME", home + "/.cache");
        String cache = environment.getOrDefault("CARTWHEEL_CACHE", caches + "/cartwheel");
        String sources = environment.getOrDefault("CARTWHEEL_SERVER_SOURCES", "path,conda,apt");
        return new Installer(
                Arrays.stream(path.split(":")).map(Path::of).filter(Path::isAbsolute).toList(),
                Path.of(cache).toAbsolutePath(),
                List.of(sources.split(",")));
    }

    /**
     * The command that runs a server for the data in a directory. The choice is remembered there,
     * because another version that turns up later may be unable to read that data.
     */
    Command commandFor(Software software, Path directory) throws IOException {
        Path choice = directory.resolve("executable");
        if (Files.notExists(choice) || !Files.isExecutable(Path.of(Files.readString(choice)))) {
            Disk.write(choice, find(software).toString());
        }
        return command(software, Path.of(Files.readString(choice)));
    }

    Installer only(String... usable) {
        return new Installer(path, cache, List.of(usable));
    }

    Command command(Software software) throws IOException {
        return command(software, find(software));
    }

    private Command command(Software software, Path executable) throws IOException {
        return Command.of(executable.toString()).in(libraries(executable, software));
    }

    Path find(Software software) throws IOException {
        var problems = new StringBuilder();
        for (String source : sources) {
            try {
                return switch (source) {
                    case "path" -> onPath(software.executables());
                    case "conda" -> cached(condaPrefix(software), software, this::fromConda);
                    case "apt" -> cached(aptPrefix(software), software, this::fromApt);
                    default -> throw new Failure("not one of path, conda and apt");
                };
            } catch (Failure e) {
                problems.append("%n    %s: %s".formatted(source, e.getMessage()));
            }
        }
        throw new Failure(
                """
                %s is missing and could not be installed.%s
                  Install it with one of these lines:
                    sudo apt-get install %s%s\
                """
                        .formatted(
                                software.executables().getFirst(),
                                problems,
                                software.aptPackage(),
                                software.condaSpec().isEmpty()
                                        ? ""
                                        : "%n    conda install -c conda-forge '%s'"
                                                .formatted(software.condaSpec())));
    }

    private interface Installation {
        void run(Software software, Path prefix) throws IOException;
    }

    private Path cached(Path prefix, Software software, Installation installation)
            throws IOException {
        // A conda environment cannot be moved into place, so a marker tells whole from partial.
        Path marker = prefix.resolve(".complete");
        Files.createDirectories(cache);
        try (var _ = Disk.lock(cache.resolve("install.lock"), () -> {})) {
            if (Files.notExists(marker)) {
                Disk.delete(prefix);
                installation.run(software, prefix);
                Disk.write(marker, "");
            }
        }
        // Chromium's script in usr/bin looks for the program outside the prefix.
        var directories =
                Stream.of("usr/lib/chromium", "bin", "usr/bin", "usr/sbin")
                        .map(prefix::resolve)
                        .toList();
        return first(software.executables(), directories)
                .orElseThrow(() -> new Failure("the package in " + prefix + " holds no server"));
    }

    private void fromConda(Software software, Path prefix) throws IOException {
        Command.of(onPath(List.of("micromamba", "mamba", "conda")).toString(), "create", "-qy")
                .with("-p", prefix.toString(), "--override-channels", "-c", "conda-forge")
                .with(software.condaSpec())
                .run(cache);
    }

    /** Downloads the package and whatever the machine lacks for it, and only unpacks them. */
    private void fromApt(Software software, Path prefix) throws IOException {
        Command apt = Command.of(onPath(List.of("apt-get")).toString(), "-qy");
        Path state = prefix.resolve("apt");
        Files.createDirectories(state.resolve("lists/partial"));
        Files.createDirectories(state.resolve("archives/partial"));
        apt =
                apt.with("-o", "Dir::State::Lists=" + state.resolve("lists"))
                        .with("-o", "Dir::Cache=" + state, "-o", "Debug::NoLocking=1");
        apt.with("update").run(prefix);
        apt.with("install", "--download-only", "--reinstall", "--no-install-recommends")
                .with(software.aptPackage())
                .run(prefix);
        try (var archives = Files.newDirectoryStream(state.resolve("archives"), "*.deb")) {
            for (Path archive : archives) {
                Command.of("dpkg", "-x", archive.toString(), ".").run(prefix);
            }
        }
        Disk.delete(state);
    }

    /** Unpacked packages keep their libraries where the loader does not look. */
    private Map<String, String> libraries(Path executable, Software software) throws IOException {
        Path prefix = aptPrefix(software);
        if (!executable.startsWith(prefix)) return Map.of();
        var directories = new ArrayList<Path>();
        for (Path lib : List.of(prefix.resolve("lib"), prefix.resolve("usr/lib"))) {
            if (Files.notExists(lib)) continue;
            try (var architectures = Files.newDirectoryStream(lib, "*-linux-gnu*")) {
                for (Path architecture : architectures) {
                    // Chromium's sound library names its helper by an absolute path.
                    directories.addAll(List.of(architecture, architecture.resolve("pulseaudio")));
                }
            }
        }
        return Map.of(
                "LD_LIBRARY_PATH",
                directories.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    }

    private Path condaPrefix(Software software) {
        return cache.resolve("conda-" + software.condaSpec().replace('=', '-'));
    }

    private Path aptPrefix(Software software) {
        return cache.resolve("apt-" + software.aptPackage());
    }

    private Path onPath(List<String> names) {
        return first(names, path)
                .orElseThrow(() -> new Failure("no " + String.join(" or ", names) + " on PATH"));
    }

    private static Optional<Path> first(List<String> names, List<Path> directories) {
        return names.stream()
                .flatMap(name -> directories.stream().map(directory -> directory.resolve(name)))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
