import { colour } from "../core/dom.js";
import { sheet } from "./sheet.js";

const STEPS = [1e-4, 1e-3, 0.01, 0.1, 1, 10].flatMap((power) => [power, 2 * power, 5 * power]);
const LEAST_GAP_PX = 90;

/**
 * Labelled meridians and parallels, which give a map with no tiles its bearings.
 * @param {import("./leaflet.js").Map} map
 */
export function addGrid(map) {
  sheet(map, 100, (pen, size) => {
    const view = map.getBounds();
    const degreesAPixel = (view.getEast() - view.getWest()) / size.x;
    const step = STEPS.find((degrees) => degrees >= LEAST_GAP_PX * degreesAPixel) ?? 90;
    const digits = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
    const line = colour("grid");
    const text = colour("muted");
    pen.font = `10px ${colour("font")}`;
    for (let n = Math.ceil(view.getWest() / step); n * step < view.getEast(); n++) {
      const { x } = map.latLngToContainerPoint([0, n * step]);
      pen.fillStyle = line;
      pen.fillRect(x, 0, 1, size.y);
      pen.fillStyle = text;
      if (x > 40 && x < size.x - 56) pen.fillText(`${(n * step).toFixed(digits)}°`, x + 4, 13);
    }
    for (let n = Math.ceil(view.getSouth() / step); n * step < view.getNorth(); n++) {
      const { y } = map.latLngToContainerPoint([n * step, 0]);
      pen.fillStyle = line;
      pen.fillRect(0, y, size.x, 1);
      pen.fillStyle = text;
      if (y > 30 && y < size.y - 30) pen.fillText(`${(n * step).toFixed(digits)}°`, 6, y - 4);
    }
  });
}
