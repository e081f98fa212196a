package dev.cartwheel.launcher.jt808;

import picocli.CommandLine.Command;

@Command(
        name = "jt808",
        description = "Decode JT/T 808 frames, or simulate terminals.",
        subcommands = {Decode.class, Simulate.class})
public final class Jt808 {}
