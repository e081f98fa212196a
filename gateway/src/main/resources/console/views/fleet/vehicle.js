import { get, path, send } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { coordinates, countdown, distance, number, speed, time } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { confirmButton } from "../../ui/dialog.js";
import { live } from "../../ui/live.js";
import { backLink, badge, button, card, facts, heading } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { pagedTable, table } from "../../ui/table.js";
import { ALARM_COLUMNS } from "./alarms.js";
import { commands } from "./commands.js";
import { editTerminal } from "./parts.js";
import { photos } from "./photos.js";
import { Track } from "./track.js";

/** @param {Visit} visit */
export default function vehicle({ id, signal }) {
  const target = path`/terminals/${id}`;
  const track = new Track(target, signal);
  const details = h("div");
  const rest = h("div", "stack");

  /** @param {Api.Terminal} terminal */
  function draw(terminal) {
    fill(details, about(terminal));
    if (!rest.firstChild) {
      fill(
        rest,
        h(
          "div",
          "columns",
          track.element,
          h("div", "stack", card(t("Details"), details), card(t("Driving"), days(target, signal))),
        ),
        commands(target, signal),
        h(
          "div",
          "columns even",
          card(
            t("Alarms"),
            pagedTable(
              { signal, target: `${target}/alarms`, pageSize: 5, empty: () => emptyState(t("No alarms")) },
              ALARM_COLUMNS,
            ),
          ),
          photos(target, signal),
        ),
      );
    }
    track.follow(terminal);
    return heading([terminal.plate, badge(terminal.online ? "ONLINE" : "OFFLINE")], actions(terminal, target));
  }

  return [
    backLink("#/fleet", t("Fleet")),
    live({ signal, everyMs: 2000, load: () => get(target, { signal }), draw }),
    rest,
  ];
}

/**
 * @param {Api.Terminal} terminal
 * @param {string} target
 */
function actions(terminal, target) {
  const retire = async () => {
    await send("DELETE", target);
    location.hash = "#/fleet";
  };
  return [
    confirmButton(t("Retire"), t("It is disconnected and its open commands fail. Its track is kept."), retire),
    confirmButton(
      t("Reset binding"),
      t("Its code stops working, and other hardware can register with its number."),
      () => send("DELETE", `${target}/binding`),
    ),
    button(t("Edit terminal"), () => editTerminal(terminal)),
  ];
}

/** @param {Api.Terminal} terminal */
function about(terminal) {
  const { position } = terminal;
  return facts([
    [t("Terminal number"), h("span", "id", terminal.number)],
    [t("Last heard"), time(terminal.lastSeenAt)],
    [t("Coordinates"), position && coordinates(position)],
    [t("Speed"), position && speed(position.speedKmh)],
    [t("Protocol"), terminal.version && `JT/T 808-${terminal.version}`],
    [t("Network address"), terminal.online && terminal.peer],
  ]);
}

/**
 * @param {string} target
 * @param {AbortSignal} signal
 */
function days(target, signal) {
  return live({
    signal,
    everyMs: 60_000,
    load: () => get(`${target}/days`, { signal }),
    draw(/** @type {Api.Page<Api.Day>} */ { items }) {
      const driven = items.filter((day) => day.trips > 0).reverse();
      if (driven.length === 0) return emptyState(t("No trip in the last week"));
      return table(
        [
          [t("Day"), (day) => day.date],
          [t("Trips"), (day) => number(day.trips), "number"],
          [t("Distance"), (day) => distance(day.distanceM), "number"],
          [t("Duration"), (day) => countdown(day.drivingSeconds * 1000), "number"],
        ],
        driven,
      );
    },
  });
}
