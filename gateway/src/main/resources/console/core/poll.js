import { writes } from "./api.js";

/**
 * Runs a task now, then after each pause and each write. Runs never overlap, and none starts while the tab is hidden.
 * @param {AbortSignal} signal
 * @param {number} pauseMs 0 to run only after writes
 * @param {() => Promise<unknown>} task
 * @returns {() => void} runs it as soon as possible
 */
export function poll(signal, pauseMs, task) {
  let timer = 0;
  let running = false;
  let wanted = false;

  async function run() {
    clearTimeout(timer);
    wanted = running;
    if (running || signal.aborted || document.hidden) return;
    running = true;
    try {
      await task();
    } finally {
      running = false;
      if (wanted || pauseMs > 0) timer = setTimeout(run, wanted ? 0 : pauseMs);
    }
  }

  writes.addEventListener("change", run, { signal });
  document.addEventListener("visibilitychange", run, { signal });
  queueMicrotask(run);
  return run;
}
