package dev.cartwheel.launcher.jt808;

import dev.cartwheel.jt808.protocol.LineDecoder;
import dev.cartwheel.jt808.protocol.frame.FrameReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "decode",
        description = "Read hex frames from stdin, one a line, and print one JSON object for each.")
final class Decode implements Callable<Integer> {
    static final int MAX_LINE = 1 << 20;

    @Option(names = "--lenient", description = "Accept an unescaped 7d and a wrong length field.")
    boolean lenient;

    @Override
    public Integer call() throws IOException {
        return run(System.in, System.out);
    }

    /** Returns 1 if any line was an error. */
    int run(InputStream input, PrintStream out) throws IOException {
        var in = new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8));
        var decoder = new LineDecoder(lenient ? FrameReader.lenient() : FrameReader.strict());
        int status = 0;
        long number = 0;
        for (String line = readLine(in); line != null && !out.checkError(); line = readLine(in)) {
            number++;
            List<ObjectNode> results =
                    line.length() > MAX_LINE
                            ? List.of(
                                    LineDecoder.error(
                                            "the line is longer than " + MAX_LINE + " characters"))
                            : decoder.decode(line);
            for (ObjectNode result : results) {
                if (result.has("error")) {
                    result.put("line", number);
                    status = 1;
                }
                out.writeBytes((result + "\n").getBytes(StandardCharsets.UTF_8));
            }
        }
        return status;
    }

    /** As {@link BufferedReader#readLine}, but keeps at most one character past the limit. */
    private static @Nullable String readLine(BufferedReader in) throws IOException {
        var line = new StringBuilder();
        int next = in.read();
        if (next < 0) return null;
        for (; next >= 0 && next != '\n' && next != '\r'; next = in.read()) {
            if (line.length() <= MAX_LINE) line.append((char) next);
        }
        if (next == '\r') {
            in.mark(1);
            if (in.read() != '\n') in.reset();
        }
        return line.toString();
    }
}
