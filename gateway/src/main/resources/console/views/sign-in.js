import { h } from "../core/dom.js";
import { startSignIn } from "../core/oidc.js";
import { settings } from "../core/settings.js";
import { t } from "../text/i18n.js";
import { form } from "../ui/form.js";
import { brand, code, languageSwitch } from "../ui/parts.js";

/** @param {string} problem why the last attempt or session ended, if it did */
export function signIn(problem) {
  const way = settings.clientId
    ? form({
        fields: h("p", "muted", t("You will be sent to {0}.", new URL(settings.issuer).host)),
        submit: t("Sign in"),
        run: startSignIn,
      })
    : [
        h("p", "muted", t("Run this where Cartwheel is installed, and open the link that it prints.")),
        code("./cartwheel console"),
      ];
  return h(
    "main",
    "gate",
    brand(),
    h(
      "div",
      "card stack",
      h("h1", {}, t("Sign in")),
      problem && h("p", { className: "notice", role: "alert" }, problem),
      way,
    ),
    languageSwitch(),
  );
}
