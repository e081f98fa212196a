package dev.cartwheel.jt808.fleet.registry;

import org.jspecify.annotations.Nullable;

/**
 * A {@link TerminalRequest} that has been checked.
 *
 * @param number without leading zeros
 * @param authCode null keeps the present code
 */
public record Provision(
        String number, String plate, @Nullable String authCode, Calibration calibration) {}
