import { h } from "../core/dom.js";

export const toasts = h("div", { className: "toasts", role: "status" });

/**
 * Confirms an action for a few seconds.
 * @param {string} text
 */
export function toast(text, failed = false) {
  const note = toasts.appendChild(h("p", failed ? "toast failed" : "toast", text));
  setTimeout(() => note.remove(), failed ? 10_000 : 4000);
}
