import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";
import { label, t } from "../text/i18n.js";
import { icon } from "./icons.js";

export function loadingState() {
  return h("div", { className: "loading", role: "status", ariaLabel: t("Loading") }, h("i"), h("i"), h("i"));
}

/**
 * @param {string} title
 * @param {Content} [advice] how something comes to be here
 */
export function emptyState(title, advice) {
  return h("div", "state", icon("empty"), h("strong", {}, title), advice && h("p", {}, advice));
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function errorState(error, retry) {
  const { title, detail } = explain(error);
  return h(
    "div",
    { className: "state failed", role: "alert" },
    icon("warning"),
    h("strong", {}, title),
    h("p", {}, detail),
    h("button", { type: "button", onclick: retry }, t("Try again")),
  );
}

/**
 * An error in one line, above content that stays.
 * @param {unknown} error
 * @param {string} [consequence]
 */
export function errorNotice(error, consequence) {
  const { title, detail } = explain(error);
  return h("p", { className: "notice", role: "alert" }, h("strong", {}, title), " ", consequence ?? detail);
}

/**
 * The title is translated from the problem's code; the detail is the service's own English.
 * @param {unknown} error
 */
export function explain(error) {
  return {
    title: error instanceof ApiError ? label(error.code) : t("That did not work"),
    detail: error instanceof Error ? error.message : String(error),
  };
}
