import { get, path } from "../../core/api.js";
import { session } from "../../core/session.js";

/**
 * Headers that make anyone, staff too, act as a customer under their own name. A header's text is bytes, and the API
 * reads them as UTF-8.
 */
export function asBuyer() {
  return { "On-Behalf-Of": String.fromCharCode(...new TextEncoder().encode(session.caller.subject)) };
}

/** @type {Map<string, string>} */
const names = new Map();

/**
 * @param {string} sku
 * @param {AbortSignal} signal
 */
export async function productName(sku, signal) {
  const name = names.get(sku) ?? /** @type {Api.Sku} */ (await get(path`/skus/${sku}`, { signal })).name;
  names.set(sku, name);
  return name;
}

/**
 * Gives the lines of an order their products' names.
 * @param {Api.Order} order
 * @param {AbortSignal} signal
 */
export async function withSummary(order, signal) {
  const lines = order.items.map(async (line) => `${line.quantity} × ${await productName(line.sku, signal)}`);
  return { ...order, summary: (await Promise.all(lines)).join(", ") };
}
