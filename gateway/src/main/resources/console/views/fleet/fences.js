import { path, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { destinationOf, extentOf } from "../../map/fences.js";
import { fleetMap } from "../../map/fleet.js";
import { distance, speed, time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { confirmButton, formDialog } from "../../ui/dialog.js";
import { input, optional, row, whole } from "../../ui/fields.js";
import { requireNew } from "../../ui/form.js";
import { button, card } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";
import { fleetHeading, vehicleLink } from "./parts.js";
import { roster } from "./roster.js";
import { Sketch } from "./sketch.js";

/** @type {import("../../ui/table.js").Column<Api.Crossing>[]} */
const CROSSINGS = [
  [t("Vehicle"), (crossing) => vehicleLink(crossing.terminal)],
  [t("Event"), (crossing) => label(crossing.change)],
  [t("Fence"), (crossing) => crossing.geofence, "wide"],
  [t("Time"), (crossing) => time(crossing.at), "number"],
];

/** @param {Visit} visit */
export default function fences({ signal }) {
  const list = roster({
    finder: t("Find by name or id"),
    textOf: (/** @type {Api.Fence} */ fence) => `${fence.id} ${fence.name ?? ""}`,
    entry: (fence) => entry(fence, () => view.frame(extentOf(fence))),
    empty: () => emptyState(t("No fences yet"), t("Draw a circle or a polygon on the map.")),
  });
  const view = fleetMap(signal, { onFences: list.show, onError: list.fail, isBusy: () => sketch.isActive });
  /** @type {Sketch} */
  const sketch = new Sketch(view, save);
  return [
    fleetHeading(
      "#/fleet/fences",
      button(t("Draw a circle"), () => sketch.start("circle")),
      button(t("Draw a polygon"), () => sketch.start("polygon")),
    ),
    h("div", "card atlas short", view.element, list.element),
    card(
      t("Crossings"),
      pagedTable(
        {
          signal,
          target: "/geofence-events",
          pageSize: 10,
          empty: () => emptyState(t("No vehicle has crossed a fence")),
        },
        CROSSINGS,
      ),
    ),
  ];
}

/**
 * @param {Api.Fence} fence
 * @param {() => void} show
 */
function entry({ id, name, circle, polygon = [], terminal, speedLimitKmh }, show) {
  const size = circle ? t("Radius {0}", distance(circle.radiusM)) : t("{0} corners", polygon.length);
  const about = [size, speedLimitKmh && speed(speedLimitKmh), terminal].filter(Boolean).join(" · ");
  const order = destinationOf({ id });
  const element = h(
    "div",
    "entry",
    h(
      "button",
      { className: "plain", onclick: show },
      h("strong", {}, name ?? (order ? t("Delivery address") : id)),
      h("small", {}, about),
    ),
    // Deleting an order's fence would keep the order from ever arriving.
    order
      ? h("a", { href: path`#/orders/id/${order}` }, t("Order"))
      : confirmButton(t("Delete"), t("The fence {0} goes. Its crossings stay.", name ?? id), () =>
          send("DELETE", path`/geofences/${id}`),
        ),
  );
  element.dataset.key = id;
  return element;
}

/** @param {Api.Outline} outline */
function save({ circle, polygon }) {
  formDialog(t("New fence"), {
    fields: [
      row(input(t("Fence id"), "id"), optional(t("Name"), "name")),
      circle && whole(t("Radius in metres"), "circle.radiusM", Math.max(1, Math.round(circle.radiusM))),
      row(
        optional(t("Terminal number"), "terminal", { hint: t("Leave empty for all vehicles.") }),
        optional(t("Speed limit in km/h"), "speedLimitKmh", { type: "number" }),
      ),
    ],
    submit: t("Save"),
    async run({ id, name, terminal, speedLimitKmh, "circle.radiusM": radiusM }) {
      await requireNew("id", path`/geofences/${id}`);
      const shape = circle ? { circle: { center: circle.center, radiusM: Number(radiusM) } } : { polygon };
      await send("PUT", path`/geofences/${id}`, {
        name,
        terminal,
        speedLimitKmh: speedLimitKmh && Number(speedLimitKmh),
        ...shape,
      });
    },
  });
}
