import { get, path, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { session } from "../../core/session.js";
import { number } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { input, optional, row, select, whole } from "../../ui/fields.js";
import { form, objection } from "../../ui/form.js";
import { live } from "../../ui/live.js";
import { backLink, badge, card } from "../../ui/parts.js";
import { asBuyer, productName } from "./buyer.js";
import { timeLeft } from "./countdown.js";
import { proofOfWork } from "./proof.js";

/** @param {Visit} visit */
export default function sale({ id, signal }) {
  const target = path`/sales/${id}`;
  /** @type {Api.Sale} */
  let latest;
  let uncertain = false;

  // The form stands apart from the live part, so that the address can be typed before the sale opens.
  const purchase = form({
    fields: fields(),
    submit: t("Buy now"),
    async run({ quantity, ...values }, key) {
      const body = { quantity: Number(quantity), shipTo: shipTo(values) };
      const headers = { ...asBuyer(), "Idempotency-Key": key };
      const proof = await proofOfWork(latest, session.caller.subject, signal);
      const issued = send("POST", `${target}/tickets`, { proof }, { headers });
      // A buyer whose reply was lost may have won the last unit. A repeat finds that out with no ticket.
      const { ticket } = await (uncertain ? issued.catch(() => ({})) : issued);
      const order = await send("POST", `${target}/orders`, { ...body, ticket }, { headers }).catch(async (error) => {
        uncertain ||= error.isOutage;
        offer(latest);
        if (error.code === "bad-ticket") await issued;
        throw error;
      });
      location.hash = path`#/shop/orders/${order.id}`;
    },
  });
  const buy = /** @type {HTMLButtonElement} */ (purchase.querySelector("footer button"));
  const checkout = Object.assign(card(t("Deliver to"), purchase), { hidden: true });

  async function load() {
    latest = await get(target, { signal });
    return { ...latest, name: await productName(latest.sku, signal) };
  }

  /** @param {Api.Sale} sale */
  function offer(sale) {
    checkout.hidden = !uncertain && ["ENDED", "REFUSED"].includes(sale.status);
    buy.disabled = !uncertain && sale.status !== "OPEN";
    buy.textContent = buy.disabled ? label(sale.status) : t("Buy now");
    purchase.quantity.max = sale.perCustomerLimit;
  }

  /** @param {Awaited<ReturnType<typeof load>>} sale */
  function draw(sale) {
    offer(sale);
    return hero(sale);
  }

  return h(
    "div",
    "narrow stack checkout",
    backLink("#/shop", t("Flash sales")),
    live({ signal, everyMs: 1000, load, draw }),
    checkout,
  );
}

/** @param {Api.Sale & {name: string}} sale */
function hero({ name, price, status, startsAt, endsAt, quantity, perCustomerLimit }) {
  const clock = {
    PREPARING: [t("Opens in"), timeLeft(startsAt)],
    SCHEDULED: [t("Opens in"), timeLeft(startsAt)],
    OPEN: [t("Ends in"), timeLeft(endsAt)],
    SOLD_OUT: [t("Units return if a winner does not pay.")],
  }[status];
  return h(
    "section",
    "hero",
    h(
      "div",
      {},
      badge(status),
      h("h1", {}, name),
      h("p", "price", money(price)),
      h("p", {}, t("{0} in all, {1} for each customer", number(quantity), number(perCustomerLimit))),
    ),
    clock && h("p", "clock", clock),
  );
}

function fields() {
  return [
    row(
      input(t("Recipient"), "shipTo.name", { autocomplete: "name" }),
      optional(t("Phone"), "shipTo.phone", { type: "tel", autocomplete: "tel" }),
    ),
    input(t("Address"), "shipTo.address", { autocomplete: "street-address" }),
    row(
      optional(t("Latitude, longitude"), "shipTo.latitude", {
        placeholder: "30.2741, 120.1551",
        hint: t("Optional. With them you can follow the van."),
      }),
      select(t("Taken from"), "datum", [
        ["WGS-84", "GPS (WGS-84)"],
        ["GCJ-02", t("Amap or Tencent (GCJ-02)")],
      ]),
    ),
    whole(t("Quantity"), "quantity", 1),
  ];
}

/** @param {Record<string, string>} values */
function shipTo(values) {
  const address = { name: values["shipTo.name"], address: values["shipTo.address"], phone: values["shipTo.phone"] };
  const place = values["shipTo.latitude"];
  if (!place) return address;
  const [, latitude, longitude] = /^(-?\d+(?:\.\d+)?)[\s,，]+(-?\d+(?:\.\d+)?)$/.exec(place) ?? [];
  if (!latitude) throw objection("shipTo.latitude", t("Write two numbers, such as 30.2741, 120.1551."));
  return { ...address, latitude: Number(latitude), longitude: Number(longitude), datum: values.datum };
}
