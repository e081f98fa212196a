import { get, path } from "../../core/api.js";
import { colour, fill, h } from "../../core/dom.js";
import { session } from "../../core/session.js";
import * as L from "../../map/leaflet.js";
import { at, MapView } from "../../map/map.js";
import { Vehicles } from "../../map/vehicles.js";
import { distance } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { money } from "../../text/money.js";
import { live } from "../../ui/live.js";
import { backLink, card, facts, heading } from "../../ui/parts.js";
import { cancelButton, deliveryButton } from "../orders/actions.js";
import { canCancel, orderLink, timeline } from "../orders/parts.js";
import { asBuyer, withSummary } from "./buyer.js";
import { timeLeft } from "./countdown.js";

/** @param {Visit} visit */
export default function order({ id, signal }) {
  const options = { signal, headers: asBuyer() };
  const parcel = parcelMap(signal);
  const details = h("section", { className: "card", hidden: true });

  async function load() {
    const order = await withSummary(await get(path`/orders/${id}`, options), signal);
    /** @type {Api.Tracking} */
    const tracking = order.shipment ? await get(path`/orders/${id}/tracking`, options) : { state: "NOT_SHIPPED" };
    return { order, tracking };
  }

  /** @param {Awaited<ReturnType<typeof load>>} data */
  function draw({ order, tracking }) {
    parcel.show(tracking);
    details.hidden = false;
    fill(
      details,
      facts([
        [t("Items"), order.summary],
        [t("Total"), money(order.total)],
        [t("Refund due"), order.refundDue && money(order.refundDue)],
        [t("Deliver to"), `${order.shipTo.name}, ${order.shipTo.address}`],
        [t("Carrier"), tracking.carrier],
        [t("Tracking number"), tracking.trackingNumber],
        [t("Order number"), session.isOperator ? orderLink(id) : h("span", "id", id)],
      ]),
    );
    return [
      heading(
        headline(order, tracking),
        canCancel(order) && cancelButton(id, options.headers),
        order.status === "SHIPPED" && deliveryButton(id, options.headers),
      ),
      card(null, timeline(order)),
    ];
  }

  return h(
    "div",
    "narrow stack",
    backLink("#/shop", t("Flash sales")),
    live({ signal, everyMs: 2000, load, draw }),
    parcel.element,
    details,
  );
}

/**
 * @param {Api.Order} order
 * @param {Api.Tracking} tracking
 */
function headline({ status, payBy }, { state, distanceM }) {
  if (status === "RESERVED" && payBy) return [t("It is yours. Pay within"), timeLeft(payBy)];
  if (status === "PAID") return t("Paid, and being packed");
  if (state === "ARRIVED") return t("Your parcel has arrived");
  if (distanceM !== undefined) return t("Your parcel is {0} away", distance(distanceM));
  return status === "SHIPPED" ? t("Your parcel is on its way") : label(status);
}

/** @param {AbortSignal} signal */
function parcelMap(signal) {
  /** @type {L.LatLngTuple[]} */
  let ends = [];
  const view = new MapView(signal, () => ends);
  const van = new Vehicles(view.map);
  const way = L.polyline([], { color: colour("faint"), weight: 2, dashArray: "2 7", interactive: false }).addTo(
    view.map,
  );
  const door = L.circleMarker([0, 0], {
    radius: 8,
    color: colour("surface"),
    fillColor: colour("accent"),
    fillOpacity: 1,
    interactive: false,
  });
  const element = h("section", { className: "card track", hidden: true }, view.element);
  return {
    element,
    /** @param {Api.Tracking} tracking */
    show({ state, destination, position }) {
      element.hidden = !destination || !["EN_ROUTE", "NO_SIGNAL", "ARRIVED"].includes(state);
      if (!destination) return;
      const hadVan = ends.length > 1;
      ends = position ? [at(destination), at(position)] : [at(destination)];
      door.setLatLng(ends[0]).addTo(view.map);
      way.setLatLngs(ends);
      van.show(position ? [{ ...position, number: "", plate: t("Your parcel"), state: "online" }] : []);
      view.say(state === "NO_SIGNAL" && t("The van's position is not known just now."));
      if (position && !hadVan) view.frame();
    },
  };
}
