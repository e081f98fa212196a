import { colour, fill, h } from "../../core/dom.js";
import { shapeOf } from "../../map/fences.js";
import * as L from "../../map/leaflet.js";
import { t } from "../../text/i18n.js";
import { button } from "../../ui/parts.js";

/** Draws a fence on a map: by clicks, or by keyboard with Enter at the map's centre. */
export class Sketch {
  /** @type {"circle" | "polygon" | undefined} */
  #kind;
  /** @type {L.LatLng[]} */
  #points = [];
  #layer = L.layerGroup();
  #bar = h("div", { className: "sketch-bar", role: "status" });
  #view;
  #onDone;

  /**
   * @param {import("../../map/map.js").MapView} view
   * @param {(outline: Api.Outline) => void} onDone
   */
  constructor(view, onDone) {
    this.#view = view;
    this.#onDone = onDone;
    const { map } = view;
    this.#layer.addTo(map);
    view.element.append(this.#bar);
    map.on("click", (event) => this.#add(event.latlng));
    map.on("mousemove", (event) => this.#preview(event.latlng));
    map.on("moveend", () => this.#preview(map.getCenter()));
    map.on("keydown", ({ originalEvent }) => {
      if (originalEvent.key === "Escape") this.#stop();
      if (originalEvent.key !== "Enter") return;
      // The same key would otherwise go on to submit the dialog that a circle's second point opens.
      originalEvent.preventDefault();
      this.#add(map.getCenter());
    });
  }

  get isActive() {
    return this.#kind !== undefined;
  }

  /** @param {"circle" | "polygon"} kind */
  start(kind) {
    this.#stop();
    this.#kind = kind;
    this.#view.element.classList.add("sketching");
    this.#view.map.doubleClickZoom.disable();
    this.#view.map.getContainer().focus();
    this.#instruct();
  }

  #stop() {
    this.#kind = undefined;
    this.#points = [];
    this.#layer.clearLayers();
    this.#view.element.classList.remove("sketching");
    this.#view.map.doubleClickZoom.enable();
    fill(this.#bar);
  }

  /** @param {L.LatLng} point */
  #add(point) {
    if (!this.isActive || this.#points.at(-1)?.equals(point)) return;
    this.#points.push(point);
    if (this.#kind === "circle" && this.#points.length === 2) return this.#finish();
    this.#preview(point);
    this.#instruct();
  }

  #finish() {
    const outline = this.#outline(this.#points);
    this.#stop();
    this.#onDone(outline);
  }

  /** @param {L.LatLng} next */
  #preview(next) {
    if (this.#points.length === 0) return;
    const shape = shapeOf(this.#outline([...this.#points, next]), { color: colour("text"), dashArray: "5 4" });
    this.#layer.clearLayers().addLayer(shape);
    for (const point of this.#points)
      this.#layer.addLayer(L.circleMarker(point, { ...shape.options, dashArray: "", radius: 3, fillOpacity: 1 }));
  }

  #instruct() {
    const advice = this.#kind === "circle" ? t("Click the centre, then the edge.") : t("Click each corner.");
    fill(
      this.#bar,
      h("span", {}, advice, " ", h("span", "muted", t("Or use the arrow keys and Enter."))),
      this.#points.length >= 3 && button(t("Finish"), () => this.#finish(), "primary"),
      button(t("Cancel"), () => this.#stop()),
    );
  }

  /**
   * @param {L.LatLng[]} points
   * @returns {Api.Outline}
   */
  #outline(points) {
    const places = points.map((point) => ({ latitude: point.lat, longitude: point.wrap().lng }));
    return this.#kind === "circle"
      ? { circle: { center: places[0], radiusM: points[0].distanceTo(points[1]) } }
      : { polygon: places };
  }
}
