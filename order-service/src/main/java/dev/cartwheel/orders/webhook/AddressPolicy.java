package dev.cartwheel.orders.webhook;

import inet.ipaddr.AddressStringException;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressNetwork.IPAddressGenerator;
import inet.ipaddr.IPAddressString;
import java.net.InetAddress;
import java.util.List;

/** Which addresses a delivery may go to: public ones, and the networks that a setting allows. */
final class AddressPolicy {
    private static final List<IPAddress> UNICAST = networks(List.of("0.0.0.0/0", "2000::/3"));
    private static final IPAddress NAT64 = network("64:ff9b::/96");

    private static final List<IPAddress> NOT_PUBLIC =
            networks(
                    List.of(
                            "0.0.0.0/8", // this host
                            "10.0.0.0/8", // private
                            "100.64.0.0/10", // carrier-grade NAT, and Alibaba Cloud's metadata
                            "127.0.0.0/8", // loopback
                            "168.63.129.16", // Azure's host services
                            "169.254.0.0/16", // link-local, and most clouds' metadata
                            "172.16.0.0/12", // private
                            "192.0.0.0/24", // protocol assignments
                            "192.0.2.0/24", // documentation
                            "192.88.99.0/24", // 6to4 relays
                            "192.168.0.0/16", // private
                            "198.18.0.0/15", // benchmarking
                            "198.51.100.0/24", // documentation
                            "203.0.113.0/24", // documentation
                            "224.0.0.0/3", // multicast, reserved and broadcast
                            "2001::/23", // protocol assignments, Teredo among them
                            "2001:db8::/32", // documentation
                            "2002::/16", // 6to4, which wraps any IPv4 address
                            "3fff::/20")); // documentation

    private final List<IPAddress> allowed;

    AddressPolicy(List<String> allowedNetworks) {
        this.allowed = networks(allowedNetworks);
    }

    boolean permits(InetAddress target) {
        IPAddress address = new IPAddressGenerator().from(target.getAddress());
        if (address.isIPv6() && (address.toIPv6().isIPv4Mapped() || NAT64.contains(address))) {
            address = address.toIPv6().getEmbeddedIPv4Address();
        }
        return within(allowed, address)
                || (within(UNICAST, address) && !within(NOT_PUBLIC, address));
    }

    private static boolean within(List<IPAddress> networks, IPAddress address) {
        return networks.stream().anyMatch(network -> network.contains(address));
    }

    private static List<IPAddress> networks(List<String> blocks) {
        return blocks.stream()
                .filter(block -> !block.isBlank())
                .map(AddressPolicy::network)
                .toList();
    }

    private static IPAddress network(String block) {
        String rule =
                "'"
                        + block
                        + "' in cartwheel.webhooks.allowed-networks is not an address or a CIDR block";
        try {
            IPAddress address = new IPAddressString(block.strip()).toAddress();
            if (address == null) {
                throw new IllegalArgumentException(rule);
            }
            return address.isPrefixed() ? address.toPrefixBlock() : address;
        } catch (AddressStringException e) {
            throw new IllegalArgumentException(rule, e);
        }
    }
}
