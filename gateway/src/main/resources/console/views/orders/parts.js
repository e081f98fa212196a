import { path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { heading, idLink, tabs } from "../../ui/parts.js";

const HAPPY_PATH = ["PENDING", "RESERVED", "PAID", "SHIPPED", "DELIVERED"];

export const STATUSES = [...HAPPY_PATH, "CANCELLED", "EXPIRED", "REJECTED"];

/** @param {string} id */
export const orderLink = (id) => idLink(path`#/orders/id/${id}`, id);

/** @param {Api.Order} order */
export const contents = (order) => order.items.map((line) => `${line.quantity} × ${line.sku}`).join(", ");

/** @param {Api.Order} order */
export const canCancel = (order) => ["PENDING", "RESERVED", "PAID"].includes(order.status);

/** @param {string} current */
export function ordersHeading(current) {
  return [
    heading(t("Orders")),
    tabs(
      [
        ["#/orders", t("All orders")],
        ["#/orders/refunds", t("Refunds")],
      ],
      current,
    ),
  ];
}

/**
 * The steps that an order has taken and, while it can go on, those ahead.
 * @param {Api.Order} order
 */
export function timeline(order) {
  const reached = HAPPY_PATH.indexOf(order.status);
  const taken = order.timeline.map(({ status, at }) => {
    const stopped = !HAPPY_PATH.includes(status);
    return h(
      "li",
      stopped ? "stopped" : "done",
      h("strong", {}, label(status)),
      time(at),
      stopped && order.reason && h("span", {}, label(order.reason)),
    );
  });
  const ahead = reached < 0 ? [] : HAPPY_PATH.slice(reached + 1);
  return h(
    "ol",
    { className: "timeline", ariaLabel: t("Timeline") },
    taken,
    ahead.map((status) => h("li", {}, label(status))),
  );
}
