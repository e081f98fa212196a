package dev.cartwheel.traffic.rules;

import java.util.Set;
import java.util.function.Supplier;

/**
 * The process whose requests the rules guard.
 *
 * @param isGateway whether it runs on event loops and faces the clients
 * @param resources the names that its requests pass through
 */
public record Host(boolean isGateway, Supplier<Set<String>> resources) {}
