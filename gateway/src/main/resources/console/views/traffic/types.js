import { number } from "../../text/format.js";
import { t } from "../../text/i18n.js";

/**
 * A kind of Sentinel rule: its id in the API, a draft for a new one, and a rule in words.
 * @typedef {{id: string, name: string, example: unknown, describe: (rule: any) => string, only?: "gateway" | "services"}} RuleType
 */

/** @param {unknown[]} parts */
const joined = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * @param {{grade: number, count: number}} rule
 * @param {number} [seconds]
 */
function allowance({ grade, count }, seconds = 1) {
  if (grade === 0) return t("{0} at once", number(count));
  return seconds === 1 ? t("{0} a second", number(count)) : t("{0} in {1} s", number(count), seconds);
}

/** @type {RuleType[]} */
const TYPES = [
  {
    id: "gw-flow",
    name: t("Routes"),
    only: "gateway",
    example: { resource: "", count: 100, intervalSec: 1 },
    describe: ({ paramItem: part, ...rule }) =>
      joined(
        allowance(rule, rule.intervalSec),
        part && t("for each {0}", part.fieldName ?? (part.parseStrategy === 0 ? "IP" : "Host")),
        part?.pattern,
      ),
  },
  {
    id: "flow",
    name: t("Flow"),
    example: { resource: "", count: 100, grade: 1, limitApp: "default" },
    describe: (rule) =>
      joined(
        allowance(rule),
        rule.clusterMode && t("over all instances"),
        rule.limitApp !== "default" && rule.limitApp,
        rule.refResource,
      ),
  },
  {
    id: "param-flow",
    name: t("Hot parameters"),
    only: "services",
    example: { resource: "", paramIdx: 0, count: 100, durationInSec: 1 },
    describe: (rule) => joined(allowance(rule, rule.durationInSec), t("for each value")),
  },
  {
    id: "degrade",
    name: t("Breakers"),
    example: { resource: "", grade: 1, count: 0.5, timeWindow: 5, minRequestAmount: 20 },
    describe: ({ grade, count, timeWindow, slowRatioThreshold }) =>
      joined(
        [
          t("{0}% slower than {1} ms", number(100 * slowRatioThreshold), number(count)),
          t("{0}% errors", number(100 * count)),
          t("{0} errors", number(count)),
        ][grade],
        t("opens for {0} s", timeWindow),
      ),
  },
  {
    id: "system",
    name: t("System"),
    example: { highestCpuUsage: 0.95 },
    describe: (rule) =>
      joined(
        ...Object.entries(rule).map(
          ([measure, most]) => typeof most === "number" && most >= 0 && `${measure} ≤ ${most}`,
        ),
      ),
  },
  {
    id: "authority",
    name: t("Callers"),
    example: { resource: "", strategy: 1, limitApp: "" },
    describe: (rule) => (rule.strategy === 1 ? t("Blocks {0}", rule.limitApp) : t("Allows only {0}", rule.limitApp)),
  },
  {
    id: "gw-api-group",
    name: t("API groups"),
    only: "gateway",
    example: { apiName: "", predicateItems: [{ pattern: "/api/v1/sales/**", matchStrategy: 1 }] },
    describe: (group) => joined(...group.predicateItems.map((/** @type {{pattern: string}} */ item) => item.pattern)),
  },
  { id: "shed", name: t("Shedding"), only: "services", example: "exports", describe: () => t("Refused for now") },
];

/** @param {string} service */
export const typesOf = (service) =>
  TYPES.filter(({ only }) => only !== (service === "gateway" ? "services" : "gateway"));
