import { path, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { speed, time } from "../../text/format.js";
import { label, t } from "../../text/i18n.js";
import { button, card } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable } from "../../ui/table.js";
import { fleetHeading, vehicleLink } from "./parts.js";

const ongoing = () => h("span", "badge bad", t("Ongoing"));

/** @type {import("../../ui/table.js").Column<Api.Alarm>[]} */
export const ALARM_COLUMNS = [
  [t("Alarm"), (alarm) => label(alarm.type), "wide"],
  [t("Raised"), (alarm) => time(alarm.raisedAt)],
  [t("Cleared"), (alarm) => (alarm.clearedAt ? time(alarm.clearedAt) : ongoing())],
  [t("Actions"), acknowledgement, "actions"],
];

/** @type {import("../../ui/table.js").Column<{terminal: string}>} */
const VEHICLE = [t("Vehicle"), ({ terminal }) => vehicleLink(terminal)];

/** @type {import("../../ui/table.js").Column<Api.Overspeed>[]} */
const OVERSPEED_COLUMNS = [
  VEHICLE,
  [t("Fence"), (spell) => spell.geofence, "wide"],
  [t("Peak"), (spell) => speed(spell.peakKmh), "number"],
  [t("Limit"), (spell) => speed(spell.limitKmh), "number"],
  [t("Raised"), (spell) => time(spell.startedAt), "number"],
  [t("Cleared"), (spell) => (spell.endedAt ? time(spell.endedAt) : ongoing()), "number"],
];

/** @param {Visit} visit */
export default function alarms({ signal }) {
  const source = { signal, pageSize: 10 };
  return [
    fleetHeading("#/fleet/alarms"),
    card(
      t("Not yet acknowledged"),
      pagedTable(
        {
          ...source,
          target: "/terminal-alarms",
          query: { acknowledged: false },
          empty: () => emptyState(t("No alarm is waiting"), t("Earlier ones are on each vehicle's page.")),
        },
        [VEHICLE, ...ALARM_COLUMNS],
      ),
    ),
    card(
      label("overspeed"),
      pagedTable(
        { ...source, target: "/overspeeds", empty: () => emptyState(t("Nobody has sped")) },
        OVERSPEED_COLUMNS,
      ),
    ),
  ];
}

/** @param {Api.Alarm} alarm */
function acknowledgement({ id, terminal, acknowledgedBy }) {
  if (acknowledgedBy) return h("span", "muted", t("Acknowledged by {0}", acknowledgedBy));
  return button(t("Acknowledge"), () => send("POST", path`/terminals/${terminal}/alarms/${id}/acknowledgement`, {}));
}
