package dev.cartwheel.jt808.simulator;

import dev.cartwheel.jt808.protocol.frame.Address;
import dev.cartwheel.jt808.protocol.frame.TerminalNumber;
import dev.cartwheel.jt808.protocol.location.Alarm;
import dev.cartwheel.jt808.protocol.location.Location;
import dev.cartwheel.jt808.protocol.message.Message;
import java.time.Duration;
import java.util.List;

/** One terminal of a running {@link SimulatedFleet}. Thread-safe. */
public final class SimulatedTerminal {
    private final SimulatedFleet fleet;
    private final Link link;
    private final Address address;

    SimulatedTerminal(SimulatedFleet fleet, Link link, Address address) {
        this.fleet = fleet;
        this.link = link;
        this.address = address;
    }

    /** The plate that the simulated terminal of a number claims. */
    public static String plateOf(String number) {
        return Hardware.plate(TerminalNumber.parse(number));
    }

    /** The number, without leading zeros. */
    public String number() {
        return address.number().toString();
    }

    /** Whether it is connected and authenticated. */
    public boolean isOnline() {
        return fleet.ask(link.device::isOnline);
    }

    /**
     * Every report that the gateway has acknowledged, once each; needs {@link Plan#recording()}.
     */
    public List<Location> acknowledged() {
        if (!fleet.isRecording()) throw new IllegalStateException("the plan is not recording");
        return fleet.ask(() -> List.copyOf(link.device.reports.acknowledged));
    }

    /** The last hundred commands that it received, oldest first. */
    public List<Message> commands() {
        return fleet.ask(() -> List.copyOf(link.device.commands.received));
    }

    /** Sets off from the start of another route. */
    public void follow(Route route) {
        fleet.tell(() -> link.device.vehicle.follow(route, fleet.now()));
    }

    /** Raises an alarm and reports at once. It stays until the platform confirms it with 0x8203. */
    public void raise(Alarm alarm) {
        fleet.tell(() -> {
            link.device.vehicle.alarm |= alarm.mask();
            link.device.reports.reportNow(fleet.now());
        });
    }

    /** Drops the connection for a time, storing reports to send when it is back. */
    public void loseCoverage(Duration time) {
        fleet.tell(() -> link.disconnect(time.toMillis()));
    }
}
