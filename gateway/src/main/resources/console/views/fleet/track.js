import { getAll } from "../../core/api.js";
import { colour, fill, h } from "../../core/dom.js";
import * as L from "../../map/leaflet.js";
import { at, MapView } from "../../map/map.js";
import { Vehicles } from "../../map/vehicles.js";
import { localInput, number, speed, time } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { formDialog } from "../../ui/dialog.js";
import { input, row } from "../../ui/fields.js";
import { objection } from "../../ui/form.js";
import { button } from "../../ui/parts.js";

const MOST_POSITIONS = 20_000;
const HOUR = 3_600_000;
const TICK_MS = 100;
/** A track of any length plays in at most this many ticks. */
const MOST_TICKS = 300;

/** One vehicle's map: where it is now, or a span of its track with a player. */
export class Track {
  /** @type {Api.Terminal | undefined} */
  #terminal;
  /** @type {Api.Position[]} the span being played back; empty while the map is live */
  #span = [];
  #timer = 0;
  #line = L.polyline([], { color: colour("busy"), weight: 3, opacity: 0.55, interactive: false });
  #bar = h("div", "player");
  #slider = h("input", {
    type: "range",
    min: "0",
    ariaLabel: t("Position in the track"),
    oninput: () => this.#showMoment(),
  });
  #moment = h("span", "moment");
  #playButton = h("button", { className: "primary", onclick: () => this.#play(!this.#timer) });
  #target;
  #signal;
  #view;
  #marker;

  /**
   * @param {string} target the terminal's address in the API
   * @param {AbortSignal} signal
   */
  constructor(target, signal) {
    this.#target = target;
    this.#signal = signal;
    /** @type {MapView} */
    this.#view = new MapView(signal, () => (this.#span.length ? this.#span.map(at) : this.#marker.places()));
    this.#marker = new Vehicles(this.#view.map);
    this.#line.addTo(this.#view.map);
    this.element = h("section", "card track", this.#view.element, this.#bar);
    signal.addEventListener("abort", () => clearInterval(this.#timer));
    this.#goLive();
  }

  /** @param {Api.Terminal} terminal */
  follow(terminal) {
    this.#terminal = terminal;
    if (this.#span.length) return;
    const { position } = terminal;
    this.#view.say(!position && t("This vehicle has not had a fix yet."));
    if (!position) return;
    this.#marker.show([{ ...position, ...terminal, state: terminal.online ? "online" : "offline" }]);
    this.#line.addLatLng(at(position));
    this.#view.frameOnce();
    if (terminal.online) this.#view.map.panInside(at(position), { padding: [40, 40] });
  }

  #goLive() {
    this.#play(false);
    this.#span = [];
    this.#line.setLatLngs([]);
    this.#marker.show([]);
    fill(
      this.#bar,
      h("span", "moment", t("Latest position")),
      button(t("Play back a track"), () => this.#chooseSpan()),
    );
    if (this.#terminal) this.follow(this.#terminal);
    this.#view.frame();
  }

  #chooseSpan() {
    const last = Date.parse(this.#terminal?.position?.time ?? "") || Date.now();
    const moment = { type: "datetime-local", step: "1" };
    formDialog(t("Play back a track"), {
      fields: row(
        input(t("From"), "from", { ...moment, value: localInput(last - HOUR) }),
        input(t("To"), "to", { ...moment, value: localInput(last) }),
      ),
      submit: t("Play"),
      run: ({ from, to }) => this.#load({ from: new Date(from).toISOString(), to: new Date(to).toISOString() }),
    });
  }

  /** @param {{from: string, to: string}} query */
  async #load(query) {
    /** @type {Api.Position[]} */
    const reported = await getAll(`${this.#target}/positions`, { signal: this.#signal, query }, MOST_POSITIONS);
    const fixes = reported.filter((position) => position.fixed);
    if (fixes.length === 0) throw objection("from", t("The vehicle had no fix in this span."));
    this.#span = fixes;
    this.#line.setLatLngs(fixes.map(at));
    this.#view.frame();
    this.#view.say(
      reported.length >= MOST_POSITIONS && t("Only the first {0} positions are shown.", number(MOST_POSITIONS)),
    );
    Object.assign(this.#slider, { max: String(fixes.length - 1), value: "0" });
    fill(
      this.#bar,
      this.#playButton,
      this.#slider,
      this.#moment,
      button(t("Back to live"), () => this.#goLive()),
    );
    this.#play(true);
  }

  /** @param {boolean} playing */
  #play(playing) {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#playButton.textContent = playing ? t("Pause") : t("Play");
    if (!playing) return;
    const slider = this.#slider;
    if (slider.value === slider.max) slider.value = "0";
    this.#showMoment();
    this.#timer = setInterval(() => {
      slider.valueAsNumber += Math.ceil(this.#span.length / MOST_TICKS);
      this.#showMoment();
      if (slider.value === slider.max) this.#play(false);
    }, TICK_MS);
  }

  #showMoment() {
    const position = this.#span[this.#slider.valueAsNumber];
    this.#marker.show([{ ...position, number: "", plate: this.#terminal?.plate ?? "", state: "online" }], false);
    fill(this.#moment, time(position.time ?? position.receivedAt), ` · ${speed(position.speedKmh)}`);
    this.#slider.ariaValueText = this.#moment.textContent;
  }
}
