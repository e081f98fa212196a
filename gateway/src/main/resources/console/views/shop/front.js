import { getAll, path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { time } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { live } from "../../ui/live.js";
import { badge, card, heading } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedList } from "../../ui/table.js";
import { asBuyer, productName, withSummary } from "./buyer.js";

const SHOWN = ["OPEN", "SCHEDULED", "SOLD_OUT"];
const MOST_OFFERS = 12;

/** @param {Visit} visit */
export default function front({ signal }) {
  async function load() {
    /** @type {Api.Sale[]} */
    const sales = await getAll("/sales", { signal });
    const offers = SHOWN.flatMap((status) => sales.filter((sale) => sale.status === status)).slice(0, MOST_OFFERS);
    return Promise.all(offers.map(async (sale) => ({ ...sale, name: await productName(sale.sku, signal) })));
  }

  const none = () =>
    card(null, emptyState(t("No sale is on"), t("The next one shows here as soon as it is scheduled.")));
  const orders = pagedList({
    signal,
    target: "/orders",
    headers: asBuyer(),
    pageSize: 10,
    extend: (items) => Promise.all(items.map((order) => withSummary(order, signal))),
    empty: () => emptyState(t("No orders yet")),
    draw: (rows) => h("div", "entries", rows.map(entry)),
  });
  return h(
    "div",
    "narrow stack",
    heading(t("Flash sales")),
    live({
      signal,
      everyMs: 5000,
      load,
      draw: (offers) => (offers.length ? h("div", "offers", offers.map(offer)) : none()),
    }),
    card(t("My orders"), orders),
  );
}

/** @param {Api.Sale & {name: string}} sale */
function offer({ id, name, price, status, startsAt, endsAt }) {
  const when = status === "SCHEDULED" ? [t("Starts"), " ", time(startsAt)] : [t("Ends"), " ", time(endsAt)];
  return h(
    "a",
    { className: "card offer", href: path`#/shop/sales/${id}` },
    badge(status),
    h("h2", {}, name),
    h("p", "price", money(price)),
    h("small", "muted", when),
  );
}

/** @param {Api.Order & {summary: string}} order */
function entry({ id, summary, createdAt, total, status }) {
  return h(
    "a",
    { className: "entry", href: path`#/shop/orders/${id}` },
    h("span", {}, h("strong", {}, summary), h("small", {}, time(createdAt), ` · ${money(total)}`)),
    badge(status),
  );
}
