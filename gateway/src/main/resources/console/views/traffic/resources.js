import { get, path, queryOf, send } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number } from "../../text/format.js";
import { t } from "../../text/i18n.js";
import { Chart } from "../../ui/chart.js";
import { formDialog } from "../../ui/dialog.js";
import { input } from "../../ui/fields.js";
import { live } from "../../ui/live.js";
import { button, card } from "../../ui/parts.js";
import { emptyState } from "../../ui/states.js";
import { table } from "../../ui/table.js";
import { toast } from "../../ui/toast.js";
import { bySecond, loadTraffic } from "./counts.js";
import { serviceIn, trafficHeading } from "./parts.js";

const SERIES = [
  { name: t("Passed"), colour: "busy" },
  { name: t("Blocked"), colour: "bad" },
];

/** @param {Visit} visit */
export default function resources({ query, signal }) {
  const service = serviceIn(query);
  let chosen = query.get("resource");
  /** @type {Chart | undefined} */
  let chart;

  async function load() {
    const traffic = await loadTraffic(service, signal);
    const rows = totals(traffic);
    chosen ??= rows.toSorted((a, b) => b.blocked - a.blocked || b.passed - a.passed)[0]?.resource;
    if (chosen) {
      chart ??= new Chart({ signal, title: chosen, unit: t("a second"), series: SERIES });
      chart.add(bySecond(traffic, chosen));
    }
    return { ...traffic, from: "", tallies: [], rows };
  }

  /** @param {Awaited<ReturnType<typeof load>>} data */
  function draw({ rows, seconds, instances, silent }) {
    const max = Math.max(...rows.map((row) => row.passed + row.blocked));
    const list = table(
      [
        [
          t("Resource"),
          ({ resource }) => h("a", { className: "id", href: `#/traffic${queryOf({ service, resource })}` }, resource),
        ],
        [t("Share"), (row) => h("div", "split", bar("busy", row.passed / max), bar("bad", row.blocked / max)), "wide"],
        [t("Passed"), (row) => number(row.passed), "number"],
        [t("Blocked"), (row) => h("span", row.blocked ? "alert" : "muted", number(row.blocked)), "number"],
        [t("Actions"), ({ resource }) => button(t("Set a limit"), () => setLimit(service, resource)), "actions"],
      ],
      rows,
    );
    return [
      silent > 0 && h("p", "notice", t("{0} of {1} instances did not answer, and are not counted.", silent, instances)),
      chart?.element,
      card(
        t("The last {0} seconds", seconds),
        rows.length ? list : emptyState(t("No requests")),
        h("span", "muted", t("Instances: {0}", instances)),
      ),
    ];
  }

  return [trafficHeading("#/traffic", service), live({ signal, everyMs: 2000, load, draw })];
}

/** @param {Api.Traffic} traffic */
function totals({ tallies }) {
  /** @type {Map<string, {resource: string, passed: number, blocked: number}>} */
  const rows = new Map();
  for (const { resource, passed, blocked } of tallies) {
    const row = rows.get(resource) ?? { resource, passed: 0, blocked: 0 };
    rows.set(resource, { resource, passed: row.passed + passed, blocked: row.blocked + blocked });
  }
  return [...rows.values()].sort((a, b) => a.resource.localeCompare(b.resource));
}

/**
 * @param {string} tone
 * @param {number} share
 */
function bar(tone, share) {
  const element = h("i", tone);
  element.style.width = `${100 * share}%`;
  return element;
}

/**
 * Sets the resource's plain flow rule: requests a second, from anyone. Its other rules stay.
 * @param {string} service
 * @param {string} resource
 */
async function setLimit(service, resource) {
  const target = path`/admin/${service}/traffic-rules/flow`;
  /** @param {Record<string, unknown>} rule */
  const isPlain = (rule) =>
    rule.resource === resource && rule.grade === 1 && rule.strategy === 0 && rule.limitApp === "default";
  const present = (await get(target)).find(isPlain);
  formDialog(t("Limit {0}", resource), {
    fields: input(t("Requests a second"), "count", {
      type: "number",
      min: "0",
      value: String(present?.count ?? ""),
      hint: present?.clusterMode
        ? t("For all instances together.")
        : t("For each instance, and all callers together. Zero blocks everything."),
    }),
    submit: t("Save"),
    async run({ count }) {
      /** @type {Record<string, unknown>[]} */
      const rules = await get(target);
      await send("PUT", target, [
        ...rules.filter((rule) => !isPlain(rule)),
        { ...rules.find(isPlain), resource, count: Number(count) },
      ]);
      toast(t("The rules are in force"));
    },
  });
}
