import { get, path, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number, time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { Chart } from "../../ui/chart.js";
import { confirmButton } from "../../ui/dialog.js";
import { live } from "../../ui/live.js";
import { backLink, badge, button, card, facts, figures, heading, idLink } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { schedule } from "./schedule.js";

/** @param {Visit} visit */
export default function sale({ id, signal }) {
  const chart = new Chart({ signal, title: t("Units taken"), series: [{ name: "", colour: "accent" }] });

  async function load() {
    /** @type {[Api.Sale, Api.SaleReport]} */
    const [sale, report] = await Promise.all([
      get(path`/sales/${id}`, { signal }),
      get(path`/sales/${id}/report`, { signal }),
    ]);
    chart.add([[Date.now(), report.unitsTaken]], t("of {0}", number(report.quantity)));
    return { sale, report };
  }

  /** @param {Awaited<ReturnType<typeof load>>} data */
  function draw({ sale, report }) {
    const turnedAway = Object.values(report.refusals).reduce((sum, count) => sum + count, 0);
    return [
      heading([id, badge(sale.status)], actions(sale)),
      sale.status === "REFUSED" &&
        h(
          "p",
          "notice",
          t("There was not enough stock to set aside. Add stock or lower the units, and save the sale again."),
        ),
      h("progress", { max: report.quantity, value: report.unitsTaken, ariaLabel: t("Units taken") }),
      figures([
        [t("Tickets"), number(report.tickets)],
        [t("Winners"), number(report.winners)],
        [t("Paid"), number(report.paid)],
        [t("Turned away"), number(turnedAway)],
      ]),
      h("div", "columns", chart.element, card(t("Terms"), terms(sale))),
      h(
        "div",
        "columns even",
        card(
          t("Orders"),
          shares(report.orders, t("No orders yet")),
          h("a", { href: path`#/orders?sale=${id}` }, t("See all")),
        ),
        card(t("Turned away"), shares(report.refusals, t("Nobody was turned away"))),
      ),
    ];
  }

  return [backLink("#/sales", t("Sales")), live({ signal, everyMs: 1000, load, draw })];
}

/** @param {Api.Sale} sale */
function actions(sale) {
  return [
    !["ENDED", "REFUSED"].includes(sale.status) &&
      confirmButton(t("End now"), t("Its orders stand, and what is left returns to ordinary stock."), () =>
        send("POST", path`/sales/${sale.id}/ending`, {}),
      ),
    ["PREPARING", "SCHEDULED", "REFUSED"].includes(sale.status) && button(t("Edit sale"), () => schedule(sale)),
    h("a", { className: "button", href: path`#/shop/sales/${sale.id}` }, t("Buyer's page")),
  ];
}

/** @param {Api.Sale} sale */
function terms(sale) {
  return facts([
    [t("SKU"), idLink(path`#/stock/${sale.sku}`, sale.sku)],
    [t("Price"), money(sale.price)],
    [t("Limit per customer"), number(sale.perCustomerLimit)],
    [t("Starts"), time(sale.startsAt)],
    [t("Ends"), time(sale.endsAt)],
  ]);
}

/**
 * @param {Record<string, number>} counts
 * @param {string} none
 */
function shares(counts, none) {
  const entries = Object.entries(counts).sort(([, a], [, b]) => b - a);
  if (entries.length === 0) return emptyState(none);
  const max = entries[0][1];
  return h(
    "div",
    "shares",
    entries.map(([name, value]) => [
      h("span", {}, label(name)),
      h("progress", { max, value, ariaHidden: "true" }),
      h("span", "number", number(value)),
    ]),
  );
}
