import { fill, h } from "../../core/dom.js";
import { number } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { emptyState, errorState, loadingState } from "../../ui/states.js";

const MOST_LISTED = 100;

/**
 * The searchable list beside a map. However long it is, only its start is in the page.
 * @template T
 * @param {{finder: string, textOf: (item: T) => string, entry: (item: T) => Content, empty: () => Content, summary?: Content}} list
 */
export function roster({ finder, textOf, entry, empty, summary }) {
  /** @type {T[] | undefined} */
  let items;
  const search = h("input", { type: "search", placeholder: finder, ariaLabel: finder, oninput: draw });
  const entries = h("div", "roster", loadingState());

  function draw() {
    if (!items) return;
    const wanted = search.value.trim().toLowerCase();
    const found = items.filter((item) => textOf(item).toLowerCase().includes(wanted));
    fill(
      entries,
      found.slice(0, MOST_LISTED).map(entry),
      found.length > MOST_LISTED &&
        h("p", "muted", t("{0} more. Search to narrow the list.", number(found.length - MOST_LISTED))),
      found.length === 0 && (items.length ? emptyState(t("Nothing matches")) : empty()),
    );
  }

  return {
    element: h("aside", {}, h("header", {}, search, summary), entries),
    /** @param {T[]} latest */
    show(latest) {
      items = latest;
      draw();
    },
    /** @type {(error: unknown, retry: () => void) => void} */
    fail(error, retry) {
      if (!items) fill(entries, errorState(error, retry));
    },
  };
}
