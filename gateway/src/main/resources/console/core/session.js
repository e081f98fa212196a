import { t } from "../text/i18n.js";
import { settings } from "./settings.js";

const LINK = "#token=";

/** Who is signed in. Tokens are kept for this tab alone, and go when it closes. */
export const session = {
  /** @type {Api.Caller} */
  caller: { subject: "", role: "CUSTOMER" },

  get isOperator() {
    return this.caller.role === "OPERATOR";
  },

  get token() {
    return sessionStorage.getItem("token");
  },

  get refreshToken() {
    return sessionStorage.getItem("refresh-token");
  },

  /**
   * @param {string} token
   * @param {string | null} [refreshToken]
   */
  begin(token, refreshToken) {
    sessionStorage.setItem("token", token);
    sessionStorage.setItem("refresh-token", refreshToken ?? "");
  },

  end(expired = false) {
    sessionStorage.clear();
    if (expired) sessionStorage.setItem("expired", "yes");
    location.reload();
  },

  /** Whether the last session ended because its token was refused. True only once. */
  takeExpiry() {
    const expired = sessionStorage.getItem("expired") !== null;
    sessionStorage.removeItem("expired");
    return expired;
  },
};

/** Takes the token out of a sign-in link, and out of the address and the tab's history. */
export function adoptLink() {
  if (!location.hash.startsWith(LINK)) return false;
  const token = location.hash.slice(LINK.length);
  history.replaceState(null, "", "/console/");
  // Where people have accounts of their own, a stranger's link must not quietly make them someone else.
  if (settings.clientId && !confirm(t("Sign in with this link? Go on only if you made it yourself."))) return false;
  session.begin(token);
  return true;
}
