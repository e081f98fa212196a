import { colour, fill, h, watchSize } from "../core/dom.js";
import { clock, locale, NONE, number } from "../text/format.js";
import { t } from "../text/i18n.js";
import uPlot from "../vendor/uplot.js";
import { explain } from "./states.js";

export const WINDOW_SECONDS = 120;
const LEAST_SECONDS = 30;
const OLD_SECONDS = 5;
const HEIGHT = 112;
const SHORT = new Intl.NumberFormat(locale, { notation: "compact" });

/** @typedef {{name: string, colour: string}} Series */

/** A card with a figure and its last two minutes. The figure is the first series', or what `headline` makes of all. */
export class Chart {
  /** @type {Map<number, (number | null)[]>} */
  #points = new Map();
  #figure = h("strong", {}, NONE);
  #note = h("span", "muted", t("Loading"));
  #legend = h("div", "legend");
  #series;
  #unit;
  #headline;
  #sparse;
  #plot;

  /**
   * @param {object} chart
   * @param {AbortSignal} chart.signal
   * @param {string} chart.title
   * @param {string} [chart.unit]
   * @param {Series[]} chart.series
   * @param {(known: number[]) => number} [chart.headline]
   * @param {boolean} [chart.sparse] whether a second with no value is normal, so that the figure is of the last with one
   */
  constructor({ signal, title, unit = "", series, headline = (known) => known[0], sparse = false }) {
    this.#sparse = sparse;
    this.#series = series;
    this.#unit = unit;
    this.#headline = headline;
    const frame = h("div", { className: "plot", ariaHidden: "true" });
    this.element = h(
      "section",
      { className: "card chart", ariaLabel: title },
      h("h2", {}, title),
      h("div", "reading", h("p", {}, this.#figure, " ", this.#note), this.#legend),
      frame,
    );
    this.#plot = new uPlot(this.#options(), [[], ...series.map(() => [])], frame);
    watchSize(frame, signal, () => this.#plot.setSize({ width: frame.clientWidth, height: HEIGHT }));
    signal.addEventListener("abort", () => this.#plot.destroy());
  }

  /**
   * Adds points, or replaces those of the same second.
   * @param {[atMs: number, ...values: (number | null)[]][]} points
   */
  add(points, unit = this.#unit) {
    for (const [atMs, ...values] of points) this.#points.set(Math.floor(atMs / 1000), values);
    const newest = Math.max(...this.#points.keys());
    for (const second of this.#points.keys()) if (second < newest - WINDOW_SECONDS) this.#points.delete(second);
    const seconds = [...this.#points.keys()].sort((a, b) => a - b);
    this.#unit = unit;
    this.element.classList.remove("failed");
    this.#plot.setData([
      seconds,
      ...this.#series.map((_, i) => seconds.map((at) => this.#points.get(at)?.[i] ?? null)),
    ]);
    this.#read();
  }

  /** @param {unknown} error */
  fail(error) {
    this.element.classList.add("failed");
    fill(this.#figure, NONE);
    fill(this.#note, explain(error).title);
    fill(this.#legend);
  }

  /** Shows the values under the pointer, or else the latest. */
  #read() {
    const pointed = this.#plot?.cursor.idx;
    const latest = this.#sparse ? Array.from(this.#plot?.data[1] ?? []).findLastIndex((value) => value !== null) : -1;
    const at = this.#plot?.data[0].at(pointed ?? latest);
    const values = at && this.#points.get(at);
    if (!values || this.element.classList.contains("failed")) return;
    const isOld = at < (this.#plot.data[0].at(-1) ?? 0) - OLD_SECONDS;
    const known = values.filter((value) => value !== null);
    fill(this.#figure, known.length ? number(this.#headline(known)) : NONE);
    fill(this.#note, this.#unit, (typeof pointed === "number" || isOld) && ` · ${clock(at * 1000)}`);
    fill(
      this.#legend,
      this.#series.length > 1 &&
        this.#series.map((one, i) => h("span", `key ${one.colour}`, `${one.name} ${number(values[i])}`)),
    );
  }

  /** @returns {uPlot.Options} */
  #options() {
    const axis = { stroke: () => colour("muted"), font: `11px ${colour("font")}`, ticks: { show: false } };
    return {
      width: 300,
      height: HEIGHT,
      padding: [8, 4, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false } },
      hooks: { setCursor: [() => this.#read()] },
      scales: {
        x: { range: (plot) => span(plot.data[0]) },
        y: { range: (_, __, highest) => [0, Math.max(2, (highest ?? 0) * 1.1)] },
      },
      axes: [
        {
          ...axis,
          size: 22,
          space: 70,
          incrs: [10, 15, 20, 30, 60],
          grid: { show: false },
          values: (_, ticks) => ticks.map((at) => clock(at * 1000)),
        },
        {
          ...axis,
          size: 38,
          space: 26,
          grid: { stroke: () => colour("line"), width: 1 },
          values: (_, ticks) => ticks.map((tick) => SHORT.format(tick)),
        },
      ],
      series: [
        {},
        ...this.#series.map((one, i) => ({
          stroke: () => colour(one.colour),
          fill: i === 0 && this.#series.length < 3 ? () => `${colour(one.colour)}1f` : undefined,
          width: 1.75,
          points: { show: false, size: 5, fill: () => colour(one.colour), filter: loners },
        })),
      ],
    };
  }
}

/**
 * The points that have no neighbour to draw a line to.
 * @param {uPlot} plot
 * @param {number} series
 */
function loners(plot, series) {
  const values = Array.from(plot.data[series], (value) => typeof value === "number");
  return values.flatMap((known, i) => (known && !values[i - 1] && !values[i + 1] ? [i] : []));
}

/**
 * A young chart fills from the left.
 * @param {ArrayLike<number>} seconds
 * @returns {uPlot.Range.MinMax}
 */
function span(seconds) {
  return seconds.length
    ? [seconds[0], Math.max(seconds[0] + LEAST_SECONDS, seconds[seconds.length - 1])]
    : [null, null];
}
