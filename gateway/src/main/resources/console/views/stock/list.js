import { path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { importButton } from "../../ui/csv-import.js";
import { input, searchBar, select } from "../../ui/fields.js";
import { button, card, heading, idLink } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";
import { adjust, editProduct, LEVELS, withLevels } from "./actions.js";

/** @typedef {import("../../ui/table.js").Column<Api.Sku & Api.Levels>} Column */

/** @type {Column[]} */
const COLUMNS = [
  [t("SKU"), ({ sku }) => idLink(path`#/stock/${sku}`, sku)],
  [t("Name"), ({ name, active }) => [name, " ", !active && h("span", "badge", t("Not on sale"))], "wide"],
  [t("Price"), ({ price }) => money(price), "number"],
  ...LEVELS.map(
    (level) =>
      /** @type {Column} */ ([
        label(level),
        (stock) => h("span", stock[level] ? "" : "muted", number(stock[level])),
        "number",
      ]),
  ),
  [t("Actions"), ({ sku }) => button(t("Adjust"), () => adjust(sku)), "actions"],
];

const decimalMark = () =>
  select(t("Decimal mark"), "decimal", [
    ["", t("Refuse if unclear")],
    ["point", "1234.50"],
    ["comma", "1234,50"],
  ]);

/** @param {Visit} visit */
export default function stock({ signal }) {
  const empty = () => emptyState(t("No products yet"), t("Add one, or import a CSV file."));
  return [
    heading(
      t("Stock"),
      importButton("/skus/import", "sku, name, price, currency", decimalMark),
      button(t("Add product"), () => editProduct(), "primary"),
    ),
    searchBar(({ sku }) => path`#/stock/${sku}`, input(t("Exact SKU"), "sku")),
    card(null, pagedTable({ signal, target: "/skus", empty, extend: (skus) => withLevels(skus, signal) }, COLUMNS)),
  ];
}
