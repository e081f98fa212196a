import { path, queryOf } from "../../core/api.js";
import { time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { optional, searchBar, select } from "../../ui/fields.js";
import { badge, card } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";
import { contents, orderLink, ordersHeading, STATUSES } from "./parts.js";

/** @type {import("../../ui/table.js").Column<Api.Order>[]} */
const COLUMNS = [
  [t("Order"), (order) => orderLink(order.id)],
  [t("Status"), (order) => badge(order.status)],
  [t("Customer"), (order) => order.customer],
  [t("Items"), contents, "wide"],
  [t("Total"), (order) => money(order.total), "number"],
  [t("Placed"), (order) => time(order.createdAt), "number"],
];

/** @param {Visit} visit */
export default function orders({ query, signal }) {
  /**
   * @param {string} text
   * @param {string} name
   */
  const filter = (text, name) => optional(text, name, { value: query.get(name) ?? "" });
  const empty = () =>
    query.size
      ? emptyState(t("No order matches"), t("Each filter must match exactly."))
      : emptyState(t("No orders yet"), t("They appear here as they are placed."));
  return [
    ordersHeading("#/orders"),
    searchBar(
      ({ id, ...filters }) => (id ? path`#/orders/id/${id}` : `#/orders${queryOf(filters)}`),
      filter(t("Order number"), "id"),
      filter(t("Customer"), "customer"),
      filter(t("Reference"), "reference"),
      filter(t("Sale"), "sale"),
      select(
        t("Status"),
        "status",
        [["", t("Any")], ...STATUSES.map((status) => /** @type {[string, string]} */ ([status, label(status)]))],
        query.get("status"),
      ),
    ),
    card(null, pagedTable({ signal, target: "/orders", query: Object.fromEntries(query), empty }, COLUMNS)),
  ];
}
