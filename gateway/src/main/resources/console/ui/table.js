import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../text/i18n.js";
import { live } from "./live.js";

/**
 * A heading, what a row shows under it, and optionally a class: `number`, `actions` or `wide`.
 * @template Row
 * @typedef {[string, (row: Row) => Content, string?]} Column
 */

/**
 * On a phone each row becomes a card, with the headings as labels.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function table(columns, rows) {
  const head = columns.map(([heading, , className = ""]) =>
    h("th", { scope: "col", className }, h("span", {}, heading)),
  );
  const body = rows.map((row) => {
    const cells = columns.map(([heading, cell, className = ""]) => {
      const element = h("td", className, h("div", {}, cell(row)));
      element.dataset.label = heading;
      return element;
    });
    const line = h("tr", {}, cells);
    line.dataset.key = Object(row).id ?? line.firstChild?.textContent;
    return line;
  });
  return h("div", "table", h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/**
 * @typedef {object} Source
 * @property {AbortSignal} signal
 * @property {string} target
 * @property {import("../core/api.js").Query} [query]
 * @property {Record<string, string>} [headers]
 * @property {number} [pageSize]
 * @property {() => Content} empty
 */

/**
 * One of the API's lists, live, a page at a time.
 * @template Row
 * @param {Source & {draw: (rows: Row[]) => Content, extend?: (items: any[]) => Promise<Row[]>}} list
 */
export function pagedList({ signal, target, query, headers, pageSize = 25, empty, draw, extend }) {
  /** @type {string[]} */
  let cursors = [];

  /**
   * @param {string} text
   * @param {string[] | null} to
   */
  function turn(text, to) {
    const onclick = () => {
      cursors = to ?? cursors;
      view.refresh();
    };
    return h("button", { disabled: !to, onclick }, text);
  }

  const view = live({
    signal,
    async load() {
      const trail = cursors;
      /** @type {Api.Page<Row>} */
      const page = await get(target, { signal, headers, query: { ...query, limit: pageSize, cursor: trail.at(-1) } });
      return { trail, next: page.next, rows: extend && page.items.length ? await extend(page.items) : page.items };
    },
    draw: ({ trail, next, rows }) => [
      rows.length ? draw(rows) : empty(),
      (next || trail.length > 0) &&
        h(
          "div",
          "pager",
          h("span", "muted", t("Page {0}", trail.length + 1)),
          turn(t("Previous"), trail.length ? trail.slice(0, -1) : null),
          turn(t("Next"), next ? [...trail, next] : null),
        ),
    ],
  });
  return view;
}

/**
 * @template Row
 * @param {Source & {extend?: (items: any[]) => Promise<Row[]>}} source
 * @param {Column<Row>[]} columns
 */
export function pagedTable(source, columns) {
  return pagedList({ ...source, draw: (/** @type {Row[]} */ rows) => table(columns, rows) });
}
