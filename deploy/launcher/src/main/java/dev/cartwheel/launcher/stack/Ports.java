package dev.cartwheel.launcher.stack;

import dev.cartwheel.servers.Failure;
import dev.cartwheel.servers.Loopback;
import dev.cartwheel.servers.Nacos;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Every port of a stack. Offsets that are multiples of 100, up to 4,000, never share one: ports
 * that lie within 4,000 of each other differ in their last two digits. For those offsets all are
 * below 32,768, where Linux's ports for outgoing connections begin.
 */
public record Ports(int offset) {
    private static final int MAX_OFFSET = 37_000;

    public Ports {
        if (offset < 0 || offset > MAX_OFFSET) throw refusal(Integer.toString(offset));
    }

    static Ports parse(String offset) {
        if (!offset.matches("\\d{1,9}")) throw refusal(offset);
        return new Ports(Integer.parseInt(offset));
    }

    private static Failure refusal(String offset) {
        return new Failure(
                "CARTWHEEL_PORT_OFFSET must be a whole number from 0 to %d, not '%s'"
                        .formatted(MAX_OFFSET, offset));
    }

    /** An offset at which no other stack is running. */
    static Ports free() {
        List<Integer> offsets =
                new ArrayList<>(IntStream.rangeClosed(10, 40).map(n -> 100 * n).boxed().toList());
        // Two who look at the same moment both see the same ports free, and should still differ.
        Collections.shuffle(offsets);
        return offsets.stream()
                .map(Ports::new)
                .filter(ports -> ports.all().stream().allMatch(Loopback::isFree))
                .findFirst()
                .orElseThrow(() -> new Failure("Every port offset from 1000 to 4000 is in use"));
    }

    /** Every port that a stack of the greatest size takes. */
    List<Integer> all() {
        var all = new ArrayList<>(Nacos.family(nacos()));
        all.addAll(
                List.of(mysql(), redis(), kafka(), kafkaController(), nacosConsole(), dashboard()));
        for (Service service : Service.values()) {
            for (int n = 1; n <= Service.MAX_INSTANCES; n++) all.addAll(of(service, n));
        }
        return all;
    }

    public int terminals() {
        return 7611 + offset;
    }

    /** Where one instance of jt808-gateway takes terminals, over TCP and UDP. */
    public int terminals(int instance) {
        return terminals() + instance - 1;
    }

    int mysql() {
        return 13306 + offset;
    }

    int redis() {
        return 13379 + offset;
    }

    int kafka() {
        return 13392 + offset;
    }

    int kafkaController() {
        return 13393 + offset;
    }

    /**
     * Nacos also takes the ports 1,000 below and 1,000 and 1,001 above its own. Stacks that are
     * 1,000 or 2,000 apart would meet there, so each thousand moves it on by two, in a cycle of
     * three.
     */
    int nacos() {
        return 13348 + offset + 2 * (offset / 1000 % 3);
    }

    int nacosConsole() {
        return 13347 + offset;
    }

    int dashboard() {
        return 13358 + offset;
    }

    /**
     * The ports of an instance: its API, its management endpoints, Sentinel's command port, and any
     * for terminals.
     */
    @SuppressWarnings("EnumOrdinal")
    List<Integer> of(Service service, int instance) {
        int slot = offset + 10 * service.ordinal() + instance - 1;
        var ports =
                new ArrayList<>(
                        List.of(
                                (service == Service.GATEWAY ? 8080 : 19000) + slot,
                                23100 + slot,
                                27200 + slot));
        if (service == Service.JT808_GATEWAY) ports.add(terminals(instance));
        return ports;
    }
}
