import { path } from "../../core/api.js";
import { number, time } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { badge, button, card, heading, idLink } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";
import { schedule } from "./schedule.js";

/** @type {import("../../ui/table.js").Column<Api.Sale>[]} */
const COLUMNS = [
  [t("Sale"), ({ id }) => idLink(path`#/sales/${id}`, id)],
  [t("Status"), (sale) => badge(sale.status)],
  [t("SKU"), (sale) => sale.sku, "wide"],
  [t("Price"), (sale) => money(sale.price), "number"],
  [t("Units"), (sale) => number(sale.quantity), "number"],
  [t("Starts"), (sale) => time(sale.startsAt), "number"],
  [t("Ends"), (sale) => time(sale.endsAt), "number"],
];

/** @param {Visit} visit */
export default function sales({ signal }) {
  const empty = () => emptyState(t("No sales yet"), t("Scheduling one sets its units aside from ordinary stock."));
  return [
    heading(
      t("Sales"),
      button(t("Schedule a sale"), () => schedule(), "primary"),
    ),
    card(null, pagedTable({ signal, target: "/sales", empty }, COLUMNS)),
  ];
}
