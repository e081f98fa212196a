package dev.cartwheel.launcher;

import java.io.IOException;
import java.util.List;

/** Hands the terminal to another program, which ends when the launcher is told to. */
final class Foreground {
    private Foreground() {}

    /** Returns the program's exit status. */
    static int run(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        return process.onExit().join().exitValue();
    }
}
