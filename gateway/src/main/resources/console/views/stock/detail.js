import { get, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, signed, time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { live } from "../../ui/live.js";
import { backLink, button, card, figures, heading } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";
import { orderLink } from "../orders/parts.js";
import { adjust, editProduct, LEVELS, withLevels } from "./actions.js";

/** @typedef {import("../../ui/table.js").Column<Api.LedgerEntry>} Column */

/** @type {Column[]} */
const LEDGER = [
  [t("Entry"), (entry) => number(entry.entry)],
  [t("Movement"), (entry) => label(entry.kind)],
  [t("Cause"), (entry) => (entry.orderId ? orderLink(entry.orderId) : entry.reason), "wide"],
  ...LEVELS.map(
    (level) => /** @type {Column} */ ([label(level), (entry) => entry[level] !== 0 && signed(entry[level]), "number"]),
  ),
  [t("Time"), (entry) => time(entry.at), "number"],
];

/** @param {Visit} visit */
export default function product({ id, signal }) {
  const empty = () => emptyState(t("Never stocked"), t("Adjust its stock to start the ledger."));
  /** @type {Content} */
  let ledger;
  return [
    backLink("#/stock", t("Stock")),
    live({
      signal,
      load: async () => (await withLevels([await get(path`/skus/${id}`, { signal })], signal))[0],
      draw(product) {
        // The API has no ledger for a SKU that was never stocked.
        if (product.stocked) {
          ledger ??= pagedTable(
            { signal, target: path`/stock/${id}/ledger`, query: { newestFirst: true }, empty },
            LEDGER,
          );
        }
        return [
          heading(
            product.name,
            button(t("Edit product"), () => editProduct(product)),
            button(t("Adjust"), () => adjust(id), "primary"),
          ),
          h(
            "p",
            "subtitle",
            h("span", "id", id),
            money(product.price),
            !product.active && h("span", "badge", t("Not on sale")),
          ),
          figures(LEVELS.map((level) => [label(level), number(product[level])])),
          card(t("Ledger"), ledger ?? empty()),
        ];
      },
    }),
  ];
}
