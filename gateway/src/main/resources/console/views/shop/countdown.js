import { h } from "../../core/dom.js";
import { countdown } from "../../text/format.js";

/**
 * The time left, ticking for as long as it is in the page.
 * @param {string} until
 */
export function timeLeft(until) {
  const element = h("span", { className: "countdown", role: "timer" });
  const tick = () => {
    const left = Date.parse(until) - Date.now();
    element.textContent = countdown(left);
    if (left > 0) setTimeout(() => element.isConnected && tick(), left % 1000 || 1000);
  };
  tick();
  return element;
}
