import { getAll } from "../core/api.js";
import { colour } from "../core/dom.js";
import * as L from "./leaflet.js";
import { at } from "./map.js";

const MOST_FENCES = 10_000;

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Api.Fence[]>}
 */
export const loadFences = (signal) => getAll("/geofences", { signal }, MOST_FENCES);

/**
 * @param {Api.Outline} outline
 * @param {L.PathOptions} [style]
 */
export function shapeOf({ circle, polygon = [] }, style) {
  const options = { color: colour("accent"), weight: 1.5, fillOpacity: 0.08, interactive: false, ...style };
  return circle
    ? L.circle(at(circle.center), { ...options, radius: circle.radiusM })
    : L.polygon(polygon.map(at), options);
}

/**
 * Places that span a fence.
 * @param {Api.Outline} outline
 * @returns {L.LatLngTuple[]}
 */
export function extentOf({ circle, polygon = [] }) {
  if (!circle) return polygon.map(at);
  const box = L.latLng(at(circle.center)).toBounds(2 * circle.radiusM);
  return [
    [box.getSouth(), box.getWest()],
    [box.getNorth(), box.getEast()],
  ];
}

/**
 * @param {L.Map} map
 * @returns {(fences: Api.Fence[]) => void} replaces the fences on the map
 */
export function fenceLayer(map) {
  const layer = L.layerGroup().addTo(map);
  return (fences) => {
    layer.clearLayers();
    const quiet = { color: colour("faint"), weight: 1 };
    for (const fence of fences) shapeOf(fence, destinationOf(fence) ? quiet : {}).addTo(layer);
  };
}

/**
 * The order whose destination a fence surrounds, if order-service made it.
 * @param {Pick<Api.Fence, "id">} fence
 */
export const destinationOf = ({ id }) => /^order-(\d+)$/.exec(id)?.[1];
