package dev.cartwheel.system;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** What {@code ss -ltnup} shows, read from Linux's own tables, as not every machine has ss. */
final class Sockets {
    private static final String TCP_LISTEN = "0A";

    private Sockets() {}

    /** Each listening TCP socket and each UDP socket of a process, as {@code tcp 127.0.0.1:80}. */
    static List<String> listening(long pid) throws IOException {
        Path process = Path.of("/proc/" + pid);
        Set<String> open = openFiles(process);
        var sockets = new ArrayList<String>();
        for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
            Path file = process.resolve("net/" + table);
            if (Files.notExists(file)) continue;
            for (String line : Files.readAllLines(file)) {
                String[] columns = line.strip().split("\\s+", -1);
                boolean listens = table.startsWith("udp") || columns[3].equals(TCP_LISTEN);
                if (listens && open.contains("socket:[" + columns[9] + "]")) {
                    sockets.add(table.substring(0, 3) + " " + address(columns[1]));
                }
            }
        }
        return sockets;
    }

    private static Set<String> openFiles(Path process) throws IOException {
        var targets = new HashSet<String>();
        try (var descriptors = Files.newDirectoryStream(process.resolve("fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    targets.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException _) {
                    // Closed since the directory was listed.
                }
            }
        }
        return targets;
    }

    /** The kernel prints 32-bit words in the machine's byte order, a colon, and the port. */
    private static String address(String hex) throws IOException {
        int colon = hex.indexOf(':');
        ByteBuffer bytes = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int i = 0; i < colon; i += 8) bytes.putInt(HexFormat.fromHexDigits(hex, i, i + 8));
        int port = HexFormat.fromHexDigits(hex.substring(colon + 1));
        return InetAddress.getByAddress(bytes.array()).getHostAddress() + ":" + port;
    }
}
