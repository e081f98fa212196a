import { h } from "../core/dom.js";
import { label, language, switchLanguage } from "../text/i18n.js";
import { icon } from "./icons.js";
import { explain } from "./states.js";
import { toast } from "./toast.js";

const TONES = {
  good: ["PAID", "DELIVERED", "APPLIED", "OPEN", "SUCCEEDED", "ONLINE"],
  busy: ["RESERVED", "SHIPPED", "SCHEDULED", "SENT"],
  waiting: ["PENDING", "HELD", "PREPARING", "QUEUED", "REFUND_DUE", "SOLD_OUT"],
  bad: ["REJECTED", "REFUSED", "FAILED", "TIMED_OUT", "ALARM"],
};

/** @param {string} status */
export function badge(status) {
  const [tone] = Object.entries(TONES).find(([, members]) => members.includes(status)) ?? [""];
  return h("span", `badge ${tone}`, label(status));
}

export function brand() {
  return h("a", { className: "brand", href: "#/" }, h("img", { src: "/console/icon.svg", alt: "" }), "Cartwheel");
}

export function languageSwitch() {
  const [lang, name] = language === "en" ? ["zh-CN", "中文"] : ["en", "English"];
  return h("button", { className: "plain", lang, onclick: switchLanguage }, name);
}

/**
 * @param {Content} title
 * @param {...Content} actions
 */
export function heading(title, ...actions) {
  return h("header", "heading", h("h1", {}, title), h("div", "buttons", actions));
}

/**
 * @param {string} href
 * @param {string} text
 */
export function backLink(href, text) {
  return h("a", { className: "back", href }, icon("back"), text);
}

/**
 * @param {Content} title
 * @param {Content} content
 * @param {...Content} actions
 */
export function card(title, content, ...actions) {
  return h("section", "card", title && h("header", {}, h("h2", {}, title), h("div", "buttons", actions)), content);
}

/**
 * @param {[href: string, text: string][]} links
 * @param {string} current
 */
export function tabs(links, current) {
  return h(
    "nav",
    "tabs",
    links.map(([href, text]) => h("a", { href, ariaCurrent: href === current ? "page" : null }, text)),
  );
}

/**
 * Names and values. One with no value is left out.
 * @param {[string, Content][]} pairs
 */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return h(
    "dl",
    "facts",
    given.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

/** @param {[string, Content][]} pairs */
export function figures(pairs) {
  return h(
    "dl",
    "figures",
    pairs.map(([name, value]) => h("div", "card", h("dt", {}, name), h("dd", {}, value))),
  );
}

/**
 * @param {string} href
 * @param {string} id
 */
export function idLink(href, id) {
  return h("a", { className: "id", href }, id);
}

/** @param {unknown} value shown as indented JSON, unless it is text already */
export function code(value) {
  return h("pre", { tabIndex: 0 }, typeof value === "string" ? value : JSON.stringify(value, null, 2));
}

/**
 * A button that takes no second press while its action runs, and reports a failure.
 * @param {string} text
 * @param {() => unknown} action
 * @param {"" | "primary" | "danger"} [className]
 */
export function button(text, action, className = "") {
  const element = h("button", { type: "button", className }, text);
  element.onclick = () =>
    whileBusy(element, action, (error) => {
      const { title, detail } = explain(error);
      toast(`${title}: ${detail}`, true);
    });
  return element;
}

/**
 * The control is not disabled meanwhile, which would take the keyboard's focus from it.
 * @param {HTMLElement} control
 * @param {() => unknown} action
 * @param {(error: unknown) => void} onFailure
 */
export async function whileBusy(control, action, onFailure) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    onFailure(error);
  } finally {
    control.ariaBusy = null;
  }
}
