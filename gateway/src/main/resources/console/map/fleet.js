import { getAll, path } from "../core/api.js";
import { poll } from "../core/poll.js";
import { t } from "../text/i18n.js";
import { errorNotice } from "../ui/states.js";
import { extentOf, fenceLayer, loadFences } from "./fences.js";
import { MapView } from "./map.js";
import { Vehicles } from "./vehicles.js";

/** @typedef {import("./vehicles.js").Vehicle & {located: boolean, online: boolean, speedKmh: number}} FleetVehicle */

/**
 * The whole fleet, live, over its fences. A click on a vehicle opens its page.
 * @param {AbortSignal} signal
 * @param {object} [page]
 * @param {(fleet: FleetVehicle[]) => void} [page.onFleet]
 * @param {(fences: Api.Fence[]) => void} [page.onFences]
 * @param {(error: unknown, retry: () => void) => void} [page.onError]
 * @param {() => boolean} [page.isBusy] whether the page has a use of its own for clicks
 */
export function fleetMap(signal, { onFleet, onFences, onError, isBusy } = {}) {
  /** @type {Api.Fence[]} */
  let fences = [];
  let hasVehicles = false;
  /** @type {MapView} */
  const view = new MapView(signal, () => (hasVehicles ? vehicles.places() : fences.flatMap(extentOf)));
  const vehicles = new Vehicles(view.map);
  const showFences = fenceLayer(view.map);
  view.say(t("Loading"));

  /** @param {import("./leaflet.js").LeafletMouseEvent} event */
  const pointedAt = (event) => (isBusy?.() ? undefined : vehicles.nearest(event.containerPoint));
  view.map.on("mousemove", (event) => view.element.classList.toggle("pointing", Boolean(pointedAt(event))));
  view.map.on("click", (event) => {
    const vehicle = pointedAt(event);
    if (vehicle) location.hash = path`#/fleet/vehicles/${vehicle.number}`;
  });

  /**
   * @param {number} everyMs
   * @param {() => Promise<void>} update
   */
  function follow(everyMs, update) {
    const refresh = poll(signal, everyMs, () =>
      update().catch((error) => {
        view.say(errorNotice(error, t("What is shown may be out of date.")));
        onError?.(error, refresh);
      }),
    );
  }

  follow(30_000, async () => {
    fences = await loadFences(signal);
    showFences(fences);
    onFences?.(fences);
  });
  follow(2000, async () => {
    const fleet = (await getAll("/terminal-positions", { signal, query: { limit: null } })).map(vehicleOf);
    const located = fleet.filter((vehicle) => vehicle.located);
    hasVehicles = located.length > 0;
    vehicles.show(located);
    view.frameOnce();
    view.say(!hasVehicles && t("No vehicle has reported a position yet."));
    onFleet?.(fleet);
  });
  return view;
}

/**
 * @param {Api.Pin} pin
 * @returns {FleetVehicle}
 */
function vehicleOf([number, plate, online, alarm, latitude, longitude, heading, speedKmh]) {
  const state = alarm ? "alarm" : online ? "online" : "offline";
  return {
    number,
    plate,
    online,
    state,
    heading,
    speedKmh,
    located: latitude !== null,
    latitude: latitude ?? 0,
    longitude: longitude ?? 0,
  };
}
