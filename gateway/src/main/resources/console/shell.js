import { h } from "./core/dom.js";
import { session } from "./core/session.js";
import { SECTIONS, VIEWS } from "./routes.js";
import { t } from "./text/i18n.js";
import { icon } from "./ui/icons.js";
import { brand, languageSwitch } from "./ui/parts.js";
import { emptyState, errorState, loadingState } from "./ui/states.js";
import { toasts } from "./ui/toast.js";

const main = h("main", { tabIndex: -1 });
const navigation = h("nav", { ariaLabel: t("Sections") });
let leaving = new AbortController();

/** Draws the frame around the pages, and follows the address from then on. */
export function showShell() {
  const account = h(
    "div",
    "account",
    h("span", { className: "who", title: session.caller.subject }, session.caller.subject),
    languageSwitch(),
    h("button", { className: "plain", onclick: () => session.end() }, t("Sign out")),
  );
  document.body.replaceChildren(
    h("button", { className: "skip", onclick: () => main.focus() }, t("Skip to content")),
    h("div", session.isOperator ? "shell" : "shell buyer", h("header", "rail", brand(), navigation, account), main),
    toasts,
  );
  addEventListener("hashchange", () => showPage().then(() => main.focus({ preventScroll: true })));
  showPage();
}

async function showPage() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, page, query] = /^#?\/?([^?]*)(.*)/.exec(location.hash) ?? [];
  const home = session.isOperator ? "overview" : "shop";
  const parts = (page || home).split("/");
  const sections = /** @type {(keyof typeof SECTIONS)[]} */ (session.isOperator ? Object.keys(SECTIONS) : ["shop"]);
  const section = sections.find((name) => name === parts[0]);
  const view = section && (VIEWS[parts.join("/")] ?? VIEWS[[...parts.slice(0, -1), "*"].join("/")]);

  navigation.replaceChildren(
    ...sections.map((name) =>
      h("a", { href: `#/${name}`, ariaCurrent: name === section ? "page" : null }, icon(name), SECTIONS[name]),
    ),
  );

  document.title = section ? `${SECTIONS[section]} · Cartwheel` : "Cartwheel";
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  main.replaceChildren(loadingState());
  scrollTo(0, 0);
  try {
    const draw = view ? (await view()).default : () => missing(home);
    const id = decodeURIComponent(parts.at(-1) ?? "");
    if (!signal.aborted)
      main.replaceChildren(h("div", "page", draw({ id, query: new URLSearchParams(query), signal })));
  } catch (error) {
    if (!signal.aborted) main.replaceChildren(errorState(error, () => location.reload()));
  }
  // On a phone the bars of links are wider than the screen.
  for (const link of document.querySelectorAll("[aria-current]"))
    link.scrollIntoView({ inline: "center", block: "nearest" });
}

/** @param {string} home */
function missing(home) {
  return emptyState(t("No such page"), h("a", { href: `#/${home}` }, t("Go to the start")));
}
