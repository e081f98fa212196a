import { path } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { fleetMap } from "../../map/fleet.js";
import { number, speed } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { importButton } from "../../ui/csv-import.js";
import { button } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { editTerminal, fleetHeading } from "./parts.js";
import { roster } from "./roster.js";

/** @typedef {import("../../map/fleet.js").FleetVehicle} Vehicle */

const URGENCY = { alarm: 0, online: 1, offline: 2 };

/** @param {Visit} visit */
export default function liveFleet({ signal }) {
  const counts = h("div", "legend");
  const list = roster({
    finder: t("Find by plate or number"),
    // A number is also found as it stands in a frame, with its leading zeros.
    textOf: (/** @type {Vehicle} */ vehicle) => `${vehicle.plate} ${vehicle.number.padStart(20, "0")}`,
    entry,
    empty: () => emptyState(t("No terminals yet"), t("Add one, or try ./cartwheel jt808 simulate.")),
    summary: counts,
  });

  /** @param {Vehicle[]} fleet */
  function onFleet(fleet) {
    const online = fleet.filter((vehicle) => vehicle.online).length;
    fill(
      counts,
      h("span", "key busy", `${label("online")} ${number(online)}`),
      h("span", "key faint", `${label("offline")} ${number(fleet.length - online)}`),
      h("span", "key bad", `${label("alarm")} ${number(fleet.filter((vehicle) => vehicle.state === "alarm").length)}`),
    );
    list.show(fleet.toSorted((a, b) => URGENCY[a.state] - URGENCY[b.state]));
  }

  const view = fleetMap(signal, { onFleet, onError: list.fail });
  return [
    fleetHeading(
      "#/fleet",
      importButton("/terminals/import", "number, plate"),
      button(t("Add terminal"), () => editTerminal(), "primary"),
    ),
    h("div", "card atlas", view.element, list.element),
  ];
}

/** @param {Vehicle} vehicle */
function entry({ number, plate, state, speedKmh }) {
  return h(
    "a",
    { className: `entry ${state}`, href: path`#/fleet/vehicles/${number}` },
    h("span", {}, h("strong", {}, plate), h("small", "id", number)),
    h("small", "status", state === "online" ? speed(speedKmh) : label(state)),
  );
}
