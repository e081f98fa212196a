import { ApiError, get } from "./core/api.js";
import { h } from "./core/dom.js";
import { finishSignIn } from "./core/oidc.js";
import { adoptLink, session } from "./core/session.js";
import { showShell } from "./shell.js";
import { language, t } from "./text/i18n.js";
import { errorState } from "./ui/states.js";
import { signIn } from "./views/sign-in.js";

document.documentElement.lang = language;
adoptLink();
// A link pasted into a tab that already shows the console changes only the fragment.
addEventListener("hashchange", () => adoptLink() && location.reload());

try {
  await finishSignIn();
  if (session.token) {
    session.caller = await get("/caller");
    showShell();
  } else {
    document.body.replaceChildren(signIn(session.takeExpiry() ? t("Your sign-in is no longer valid.") : ""));
  }
} catch (error) {
  const isOutage = error instanceof ApiError && error.isOutage;
  document.body.replaceChildren(
    isOutage
      ? h(
          "main",
          "gate",
          errorState(error, () => location.reload()),
        )
      : signIn(/** @type {Error} */ (error).message),
  );
}
