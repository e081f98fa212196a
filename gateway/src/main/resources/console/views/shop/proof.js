import { sha256 } from "../../core/sha256.js";

const BATCH = 512;

/**
 * Finds what a ticket costs: a text that makes the hash of `challenge:customer:text` start with enough zero bits.
 * @param {Api.Sale} sale
 * @param {string} customer
 * @param {AbortSignal} signal
 */
export async function proofOfWork({ challenge, challengeBits }, customer, signal) {
  if (challengeBits === 0) return undefined;
  for (let first = 0; ; first += BATCH) {
    signal.throwIfAborted();
    const hashes = await Promise.all(
      Array.from({ length: BATCH }, (_, i) => sha256(`${challenge}:${customer}:${first + i}`)),
    );
    const found = hashes.findIndex((hash) => Math.clz32(new DataView(hash).getUint32(0)) >= challengeBits);
    if (found >= 0) return String(first + found);
  }
}
