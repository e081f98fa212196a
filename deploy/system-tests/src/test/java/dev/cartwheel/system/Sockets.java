package dev.cartwheel.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cartwheel.launcher.stack.Instance;
import dev.cartwheel.launcher.stack.Server;
import dev.cartwheel.launcher.stack.Stack;
import dev.cartwheel.servers.Checkout;
import dev.cartwheel.servers.Daemon;
import dev.cartwheel.servers.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What {@code ss -ltnup} shows, read from Linux's own tables, as not every machine has ss. */
public final class Sockets {
    private static final String TCP_LISTEN = "0A";
    private static final Pattern PORT = Pattern.compile("\\d{4,5}");
    private static final List<Integer> MOVED_BY_LISTEN = List.of(8080, 7611);

    private Sockets() {}

    /** Each process has the sockets of its row in the manual, no others, and on loopback. */
    public static void assertAsDocumented(Stack stack) {
        for (Daemon process : stack.running()) {
            // Sentinel opens its port after the service is ready.
            await().pollDelay(Duration.ZERO)
                    .atMost(Duration.ofMinutes(1))
                    .untilAsserted(() ->
                            assertThat(listeningWithChildren(process))
                                    .as("sockets of %s", process)
                                    .hasSameElementsAs(documented(stack, process)));
        }
    }

    /**
     * The manual gives the ports of a first instance with no offset; these are moved as its are.
     */
    private static List<String> documented(Stack stack, Daemon process) throws IOException {
        Stack unshifted = stack.with(plan -> plan.withOffset(0));
        Daemon first =
                process instanceof Instance instance
                        ? unshifted.instance(instance.service(), 1)
                        : Stream.of(Server.values())
                                .filter(server -> server.id().equals(process.name()))
                                .map(unshifted::server)
                                .findFirst()
                                .orElseThrow();
        String[] cells =
                Files.readString(Checkout.root().resolve("docs/operations.md"))
                        .lines()
                        .dropWhile(line -> !line.equals("## Ports"))
                        .filter(line -> line.startsWith("| " + first.name() + " |"))
                        .findFirst()
                        .orElseThrow(() -> new AssertionError(first + " is not in the manual"))
                        .split("\\|", -1);
        var sockets = new ArrayList<String>();
        for (var column : Map.of("tcp", cells[2], "udp", cells[3]).entrySet()) {
            for (MatchResult number : PORT.matcher(column.getValue()).results().toList()) {
                int port = Integer.parseInt(number.group());
                assertThat(first.ports()).as("ports of %s", first).contains(port);
                String host =
                        MOVED_BY_LISTEN.contains(port)
                                ? stack.plan().listen().getHostAddress()
                                : Loopback.HOST;
                int shifted = process.ports().get(first.ports().indexOf(port));
                sockets.add(column.getKey() + " " + host + ":" + shifted);
            }
        }
        return sockets;
    }

    private static List<String> listeningWithChildren(Daemon process) throws IOException {
        ProcessHandle parent = process.pid().flatMap(ProcessHandle::of).orElseThrow();
        List<String> sockets = listening(parent.pid());
        for (ProcessHandle child : parent.descendants().toList()) {
            try {
                sockets.addAll(listening(child.pid()));
            } catch (IOException e) {
                if (child.isAlive()) throw e;
            }
        }
        return sockets;
    }

    /** Each listening TCP socket and each UDP socket of a process, as {@code tcp 127.0.0.1:80}. */
    private static List<String> listening(long pid) throws IOException {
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
