import { h } from "../core/dom.js";
import * as L from "./leaflet.js";

/**
 * A canvas that covers the visible part of a map, and is painted again whenever that changes.
 * @param {L.Map} map
 * @param {number} zIndex among Leaflet's panes: tiles are at 200 and shapes at 400
 * @param {(pen: CanvasRenderingContext2D, size: L.Point) => void} paint
 * @returns {() => void} asks for it to be painted at the next frame
 */
export function sheet(map, zIndex, paint) {
  const canvas = map.getPanes().mapPane.appendChild(h("canvas", "sheet"));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  canvas.style.zIndex = String(zIndex);
  let frame = 0;

  function repaint() {
    frame = 0;
    if (!canvas.isConnected) return;
    const size = map.getSize();
    const pixels = size.multiplyBy(devicePixelRatio).round();
    if (canvas.width !== pixels.x || canvas.height !== pixels.y) {
      Object.assign(canvas, { width: pixels.x, height: pixels.y });
      Object.assign(canvas.style, { width: `${size.x}px`, height: `${size.y}px` });
    }
    L.DomUtil.setPosition(canvas, map.containerPointToLayerPoint([0, 0]));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, size.x, size.y);
    paint(pen, size);
  }

  function request() {
    frame ||= requestAnimationFrame(repaint);
  }

  map.on("move resize viewreset", request);
  map.on("unload", () => cancelAnimationFrame(frame));
  request();
  return request;
}
