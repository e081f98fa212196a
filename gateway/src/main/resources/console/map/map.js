import { fill, h, watchSize } from "../core/dom.js";
import { settings } from "../core/settings.js";
import { t } from "../text/i18n.js";
import { icon } from "../ui/icons.js";
import { addGrid } from "./grid.js";
import * as L from "./leaflet.js";

/**
 * @param {Api.Place} place
 * @returns {L.LatLngTuple}
 */
export const at = ({ latitude, longitude }) => [latitude, longitude];

/** A Leaflet map with the console's controls. It lasts until the signal ends. */
export class MapView {
  #over = h("div", "map-message");
  #pane = h("div", {
    className: "map-pane",
    role: "application",
    ariaLabel: t("Map. Arrow keys move it; plus and minus zoom."),
  });
  #framed = false;
  #subject;

  /**
   * @param {AbortSignal} signal
   * @param {() => L.LatLngTuple[]} subject the places that "Show all" brings into view
   */
  constructor(signal, subject) {
    this.#subject = subject;
    // Leaflet makes an element relative unless it sees otherwise, and style sheets do not reach this one yet.
    this.#pane.style.position = "absolute";
    // Without Leaflet's zoom animation, what is drawn on a canvas never lags behind the rest.
    const options = { zoomControl: false, attributionControl: false, zoomAnimation: false, trackResize: false };
    const map = L.map(this.#pane, {
      ...options,
      center: [32, 110],
      zoom: 4,
      minZoom: 2,
      maxZoom: 19,
      zoomSnap: 0.25,
      preferCanvas: true,
      worldCopyJump: true,
    });
    this.map = map;
    addGrid(map);
    if (settings.tileUrl) L.tileLayer(settings.tileUrl, { maxNativeZoom: 18, maxZoom: 19 }).addTo(map);
    L.control.scale({ imperial: false }).addTo(map);
    const controls = h(
      "div",
      "map-controls",
      control("plus", t("Zoom in"), () => map.zoomIn()),
      control("minus", t("Zoom out"), () => map.zoomOut()),
      control("fit", t("Show all"), () => this.frame()),
    );
    const credit = settings.tileAttribution && h("small", "map-credit", settings.tileAttribution);
    this.element = h("div", "map", this.#pane, controls, this.#over, credit);
    watchSize(this.#pane, signal, () => {
      map.invalidateSize();
      this.frameOnce();
    });
    signal.addEventListener("abort", () => map.remove());
  }

  /** @param {L.LatLngTuple[]} [places] */
  frame(places = this.#subject()) {
    if (places.length === 0 || this.#pane.clientWidth === 0) return;
    this.#framed = true;
    this.map.invalidateSize().fitBounds(places, { padding: [36, 36], maxZoom: 16, animate: false });
  }

  /** Frames the subject when there first is one. After that the view is the user's. */
  frameOnce() {
    if (!this.#framed) this.frame();
  }

  /** @param {Content} message shown over the map; nothing to clear it */
  say(message) {
    fill(this.#over, message);
  }
}

/**
 * @param {Parameters<typeof icon>[0]} name
 * @param {string} title
 * @param {() => void} onclick
 */
function control(name, title, onclick) {
  return h("button", { type: "button", title, ariaLabel: title, onclick }, icon(name));
}
