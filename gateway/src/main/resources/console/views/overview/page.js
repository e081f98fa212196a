import { get } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { fleetMap } from "../../map/fleet.js";
import { time } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { live } from "../../ui/live.js";
import { badge, card, heading } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { contents } from "../orders/parts.js";
import { backlogCharts, blockedChart, onlineChart, orderCharts } from "./charts.js";

/** @param {Visit} visit */
export default function overview({ signal }) {
  const latest = live({ signal, load: () => get("/orders", { signal, query: { limit: 5 } }), draw: latestOrders });
  return [
    heading(t("Overview"), h("span", "muted", t("The last two minutes, over all instances"))),
    h(
      "div",
      "charts",
      [...orderCharts(signal), blockedChart(signal), ...backlogCharts(signal), onlineChart(signal)].map(
        (chart) => chart.element,
      ),
    ),
    h(
      "div",
      "columns thirds",
      h("section", { className: "card track", ariaLabel: t("Fleet") }, fleetMap(signal).element),
      card(t("Latest orders"), latest, h("a", { href: "#/orders" }, t("See all"))),
    ),
  ];
}

/** @param {Api.Page<Api.Order>} orders */
function latestOrders({ items }) {
  if (items.length === 0) return emptyState(t("No orders yet"), t("./cartwheel demo places some."));
  const entries = items.map((order) =>
    h(
      "a",
      { className: "entry", href: `#/orders/id/${order.id}` },
      h(
        "span",
        {},
        h("strong", {}, contents(order)),
        h("small", {}, time(order.createdAt), ` · ${money(order.total)} · ${order.customer}`),
      ),
      badge(order.status),
    ),
  );
  return h("div", "entries", entries);
}
