import { get, path, SERVICES } from "../../core/api.js";

/** Every process that has Sentinel. */
export const GUARDED = ["gateway", ...SERVICES];

/**
 * @param {string} service
 * @param {AbortSignal} signal
 * @returns {Promise<Api.Traffic>}
 */
export const loadTraffic = (service, signal) => get(path`/admin/${service}/traffic`, { signal });

/**
 * Passed and blocked in each second, for one resource or for all.
 * @param {Api.Traffic} traffic
 * @param {string} [resource]
 */
export function bySecond({ from, seconds, tallies }, resource) {
  /** @type {[atMs: number, passed: number, blocked: number][]} */
  const points = Array.from({ length: seconds }, (_, second) => [Date.parse(from) + 1000 * second, 0, 0]);
  for (const tally of tallies) {
    if (resource !== undefined && tally.resource !== resource) continue;
    points[tally.second][1] += tally.passed;
    points[tally.second][2] += tally.blocked;
  }
  return points;
}
