import { get, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { coordinates, distance, number, time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { live } from "../../ui/live.js";
import { backLink, badge, card, facts, heading, idLink } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { table } from "../../ui/table.js";
import { vehicleLink } from "../fleet/parts.js";
import { actions } from "./actions.js";
import { timeline } from "./parts.js";

/** @param {Visit} visit */
export default function order({ id, signal }) {
  async function load() {
    /** @type {Api.Order} */
    const order = await get(path`/orders/${id}`, { signal });
    /** @type {Partial<Api.Tracking>} */
    const { terminal, distanceM } = order.shipment ? await get(path`/orders/${id}/tracking`, { signal }) : {};
    return { ...order, terminal, distanceM };
  }
  return [backLink("#/orders", t("Orders")), live({ signal, everyMs: 2000, load, draw })];
}

/** @typedef {Api.Order & Pick<Api.Tracking, "terminal" | "distanceM">} TrackedOrder */

/** @param {TrackedOrder} order */
function draw(order) {
  return [
    heading([h("span", "id", order.id), badge(order.status)], actions(order)),
    card(null, timeline(order)),
    h(
      "div",
      "columns",
      h("div", "stack", card(t("Items"), lines(order)), card(t("Payments"), payments(order))),
      h("div", "stack", card(t("Details"), details(order)), card(t("Delivery"), delivery(order))),
    ),
  ];
}

/** @param {Api.Order} order */
function lines({ items, charges, total }) {
  return [
    table(
      [
        [t("SKU"), (line) => idLink(path`#/stock/${line.sku}`, line.sku), "wide"],
        [t("Quantity"), (line) => number(line.quantity), "number"],
        [t("Unit price"), (line) => money(line.price), "number"],
      ],
      items,
    ),
    charges.map((charge) => h("p", "sum", h("span", {}, charge.label), money(charge.amount))),
    h("p", "sum", h("span", {}, t("Total")), h("strong", {}, money(total))),
  ];
}

/** @param {Api.Order} order */
function payments(order) {
  if (order.payments.length === 0) return emptyState(t("No payment received"));
  return table(
    [
      [t("Payment reference"), (payment) => payment.reference, "wide"],
      [
        t("Outcome"),
        (payment) => [
          payment.settledAt ? h("span", "badge", t("Paid back")) : badge(payment.outcome),
          " ",
          label(payment.reason ?? ""),
        ],
      ],
      [t("Amount"), (payment) => money(payment.amount), "number"],
      [t("Received"), (payment) => time(payment.receivedAt), "number"],
    ],
    order.payments,
  );
}

/** @param {Api.Order} order */
function details(order) {
  return facts([
    [t("Customer"), h("a", { href: path`#/orders?customer=${order.customer}` }, order.customer)],
    [t("Reference"), order.reference],
    [t("Sale"), order.sale && idLink(path`#/sales/${order.sale}`, order.sale)],
    [t("Pay by"), order.status === "RESERVED" && time(order.payBy)],
    [t("Refund due"), order.refundDue && h("a", { href: "#/orders/refunds" }, money(order.refundDue))],
  ]);
}

/** @param {TrackedOrder} order */
function delivery({ shipTo, shipment = {}, terminal, distanceM }) {
  return facts([
    [t("Recipient"), shipTo.name],
    [t("Address"), shipTo.address],
    [t("Phone"), shipTo.phone],
    [t("Coordinates"), shipTo.latitude !== undefined && coordinates(/** @type {Api.Place} */ (shipTo))],
    [t("Vehicle"), terminal && vehicleLink(terminal)],
    [t("Still to go"), distanceM !== undefined && distance(distanceM)],
    [t("Carrier"), shipment.carrier],
    [t("Tracking number"), shipment.trackingNumber],
    [t("Arrived"), shipment.arrivedAt && time(shipment.arrivedAt)],
  ]);
}
