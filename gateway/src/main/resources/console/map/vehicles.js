import { colour } from "../core/dom.js";
import * as L from "./leaflet.js";
import { sheet } from "./sheet.js";

/**
 * @typedef {"offline" | "online" | "alarm"} State
 * @typedef {Api.Place & {number: string, plate: string, heading: number, state: State}} Vehicle
 * @typedef {{vehicle: Vehicle, from: L.Point, to: L.Point, x: number, y: number}} Mark
 */

/** In the order of painting, so that an alarm is never hidden. */
const COLOURS = /** @type {const} */ ([
  ["offline", "faint"],
  ["online", "busy"],
  ["alarm", "bad"],
]);
const MOST_ARROWS = 600;
const MOST_PLATES = 60;
const REACH_PX = 16;
const GLIDE_MS = 2000;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Any number of vehicles on one canvas. Each is projected once for each report, so a frame costs it a multiplication.
 * A crowd is drawn as dots; fewer as arrows that glide to each new position; a few with their plates.
 */
export class Vehicles {
  /** @type {Map<string, Mark>} */
  #marks = new Map();
  /** @type {Mark[]} */
  #visible = [];
  #movedAt = 0;
  #map;
  #repaint;

  /** @param {L.Map} map */
  constructor(map) {
    this.#map = map;
    this.#repaint = sheet(map, 450, (pen, size) => this.#paint(pen, size));
  }

  /** @param {Vehicle[]} vehicles */
  show(vehicles, glide = true) {
    const progress = this.#progress();
    const earlier = this.#marks;
    this.#marks = new Map();
    for (const vehicle of vehicles) {
      const to = this.#map.project([vehicle.latitude, vehicle.longitude], 0);
      const was = glide && earlier.get(vehicle.number);
      const from = was ? was.from.add(was.to.subtract(was.from).multiplyBy(progress)) : to;
      this.#marks.set(vehicle.number, { vehicle, from, to, x: 0, y: 0 });
    }
    this.#movedAt = performance.now();
    this.#repaint();
  }

  /** @returns {L.LatLngTuple[]} */
  places() {
    return Array.from(this.#marks.values(), ({ vehicle }) => [vehicle.latitude, vehicle.longitude]);
  }

  /**
   * The vehicle under a pointer, if any.
   * @param {L.Point} point
   */
  nearest(point) {
    let best;
    let reach = REACH_PX;
    for (const { vehicle, x, y } of this.#visible) {
      const gap = Math.hypot(x - point.x, y - point.y);
      if (gap < reach) [best, reach] = [vehicle, gap];
    }
    return best;
  }

  #progress() {
    if (STILL.matches || this.#visible.length > MOST_ARROWS) return 1;
    return Math.min(1, (performance.now() - this.#movedAt) / GLIDE_MS);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {L.Point} size
   */
  #paint(pen, size) {
    const scale = 2 ** this.#map.getZoom();
    const corner = this.#map.getPixelBounds().getTopLeft();
    const progress = this.#progress();
    let moving = false;
    this.#visible = [];
    for (const mark of this.#marks.values()) {
      const { from, to } = mark;
      mark.x = (from.x + (to.x - from.x) * progress) * scale - corner.x;
      mark.y = (from.y + (to.y - from.y) * progress) * scale - corner.y;
      if (mark.x < -REACH_PX || mark.y < -REACH_PX || mark.x > size.x + REACH_PX || mark.y > size.y + REACH_PX)
        continue;
      this.#visible.push(mark);
      moving ||= from.x !== to.x || from.y !== to.y;
    }
    pen.strokeStyle = colour("surface");
    pen.lineJoin = "round";
    pen.lineWidth = 3;
    if (this.#visible.length <= MOST_PLATES) plates(pen, this.#visible);
    const draw = this.#visible.length > MOST_ARROWS ? dot : arrow;
    for (const [state, name] of COLOURS) {
      pen.fillStyle = colour(name);
      for (const mark of this.#visible) if (mark.vehicle.state === state) draw(pen, mark);
    }
    if (moving && progress < 1) this.#repaint();
  }
}

/** @type {(pen: CanvasRenderingContext2D, mark: Mark) => void} */
function dot(pen, { x, y, vehicle }) {
  const half = vehicle.state === "alarm" ? 4 : 1.5;
  pen.fillRect(x - half, y - half, 2 * half, 2 * half);
}

/** @type {(pen: CanvasRenderingContext2D, mark: Mark) => void} */
function arrow(pen, { x, y, vehicle }) {
  const heading = (vehicle.heading * Math.PI) / 180;
  pen.beginPath();
  for (const [turn, length] of [
    [0, 9],
    [2.5, 9],
    [Math.PI, 3.5],
    [-2.5, 9],
  ]) {
    pen.lineTo(x + length * Math.sin(heading + turn), y - length * Math.cos(heading + turn));
  }
  pen.closePath();
  pen.stroke();
  pen.fill();
}

/**
 * A plate that would cover another plate or a vehicle is left out.
 * @type {(pen: CanvasRenderingContext2D, marks: Mark[]) => void}
 */
function plates(pen, marks) {
  pen.font = `500 11px ${colour("font")}`;
  pen.fillStyle = colour("text");
  const taken = marks.map(({ x, y }) => L.bounds([x - 7, y - 7], [x + 7, y + 7]));
  for (const { x, y, vehicle } of marks) {
    const box = L.bounds([x + 12, y - 7], [x + 12 + pen.measureText(vehicle.plate).width, y + 7]);
    if (taken.some((other) => other.overlaps(box))) continue;
    taken.push(box);
    pen.strokeText(vehicle.plate, x + 12, y + 4);
    pen.fillText(vehicle.plate, x + 12, y + 4);
  }
}
