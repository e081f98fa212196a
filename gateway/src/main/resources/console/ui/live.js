import { fill, h, redraw } from "../core/dom.js";
import { poll } from "../core/poll.js";
import { t } from "../text/i18n.js";
import { errorNotice, errorState, loadingState } from "./states.js";

/**
 * A part of a page that keeps itself up to date, with its loading and error states. When a reload fails, what was
 * shown stays, marked as old.
 * @template T
 * @param {{signal: AbortSignal, load: () => Promise<T>, draw: (data: T) => Content, everyMs?: number}} part
 */
export function live({ signal, load, draw, everyMs = 3000 }) {
  const notice = h("div", "notices");
  const body = h("div", "live", loadingState());
  /** @type {string | undefined} */
  let shown;
  let failure = "";

  const refresh = poll(signal, everyMs, async () => {
    try {
      const data = await load();
      const text = JSON.stringify(data);
      if (signal.aborted) return;
      // A control that is replaced while it is pressed gets no click, so this round is left out.
      if (body.querySelector(":is(a, button):active")) return;
      if (text !== shown) redraw(body, () => draw(data));
      shown = text;
      failure = "";
      fill(notice);
    } catch (error) {
      if (String(error) === failure) return;
      failure = String(error);
      if (shown === undefined) fill(body, errorState(error, refresh));
      else fill(notice, errorNotice(error, t("What is shown may be out of date.")));
    }
  });
  return Object.assign(h("div", "live", notice, body), { refresh });
}
