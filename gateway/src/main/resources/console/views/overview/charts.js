import { get, SERVICES } from "../../core/api.js";
import { poll } from "../../core/poll.js";
import { number } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { Chart, WINDOW_SECONDS } from "../../ui/chart.js";
import { bySecond, GUARDED, loadTraffic } from "../traffic/counts.js";

const EVERY_MS = 2000;

/** Seconds are asked for again for this long, since their orders may have been pending. */
const SETTLING_SECONDS = 6;

const BY_SERVICE = [
  { name: t("Orders"), colour: "accent" },
  { name: t("Stock"), colour: "good" },
  { name: t("Fleet"), colour: "busy" },
];

/**
 * @param {AbortSignal} signal
 * @param {Chart[]} charts
 * @param {() => Promise<void>} update
 */
function follow(signal, charts, update) {
  poll(signal, EVERY_MS, () =>
    update().catch((error) => {
      for (const chart of charts) chart.fail(error);
    }),
  );
  return charts;
}

/**
 * One service's outage leaves a gap in its own line. Only when none answers is there an error.
 * @template T
 * @param {Promise<T>[]} asked
 */
async function answers(asked) {
  const settled = await Promise.allSettled(asked);
  if (settled.every(({ status }) => status === "rejected")) await asked[0];
  return settled.map((answer) => (answer.status === "fulfilled" ? answer.value : null));
}

/**
 * @param {(number | null)[]} values
 * @returns {number | null} null if any is unknown
 */
const sum = (values) => values.reduce((total, value) => (total === null || value === null ? null : total + value), 0);

/** @param {AbortSignal} signal */
export function orderCharts(signal) {
  const rate = new Chart({ signal, title: t("Orders a second"), series: [{ name: "", colour: "accent" }] });
  const wait = new Chart({
    signal,
    title: t("Time to reserve"),
    sparse: true,
    unit: "ms",
    series: [
      { name: t("Mean"), colour: "busy" },
      { name: t("Longest"), colour: "faint" },
    ],
  });
  let askedAt = 0;
  return follow(signal, [rate, wait], async () => {
    const now = Date.now();
    const seconds = Math.min(WINDOW_SECONDS, Math.abs(Math.ceil((now - askedAt) / 1000)) + SETTLING_SECONDS);
    /** @type {Api.Page<Api.FlowSecond>} */
    const { items } = await get("/admin/order-service/order-flow", { signal, query: { seconds } });
    askedAt = now;
    rate.add(items.map((second) => [Date.parse(second.at), second.orders]));
    wait.add(items.map((second) => [Date.parse(second.at), second.reserveMeanMs ?? null, second.reserveMaxMs ?? null]));
  });
}

/** @param {AbortSignal} signal */
export function backlogCharts(signal) {
  const worst = { signal, series: BY_SERVICE, headline: (/** @type {number[]} */ known) => Math.max(...known) };
  const age = new Chart({ ...worst, title: t("Outbox age"), unit: "ms" });
  const lag = new Chart({ ...worst, title: t("Consumer lag"), unit: t("records") });
  return follow(signal, [age, lag], async () => {
    /** @type {(Api.Backlog | null)[]} */
    const backlogs = await answers(SERVICES.map((service) => get(`/admin/${service}/backlog`, { signal })));
    age.add([[Date.now(), ...backlogs.map((backlog) => backlog?.outboxAgeMs ?? null)]]);
    lag.add([
      [Date.now(), ...backlogs.map((backlog) => backlog && sum(backlog.consumers.map((consumer) => consumer.lag)))],
    ]);
  });
}

/** @param {AbortSignal} signal */
export function onlineChart(signal) {
  const chart = new Chart({ signal, title: t("Terminals online"), series: [{ name: "", colour: "good" }] });
  follow(signal, [chart], async () => {
    /** @type {Api.TerminalCounts} */
    const { online, total } = await get("/terminal-counts", { signal });
    chart.add([[Date.now(), online]], t("of {0}", number(total)));
  });
  return chart;
}

/** @param {AbortSignal} signal */
export function blockedChart(signal) {
  const chart = new Chart({
    signal,
    title: t("Blocked requests"),
    unit: t("a second"),
    series: [{ name: "", colour: "bad" }],
  });
  follow(signal, [chart], async () => {
    const reports = (await answers(GUARDED.map((service) => loadTraffic(service, signal)))).filter(
      (report) => report !== null,
    );
    const counts = reports.map((report) => new Map(bySecond(report).map(([at, , blocked]) => [at, blocked])));
    const seconds = [...counts[0].keys()].filter((at) => counts.every((count) => count.has(at)));
    chart.add(seconds.map((at) => [at, sum(counts.map((count) => count.get(at) ?? 0))]));
  });
  return chart;
}
