import { t } from "../text/i18n.js";

const UTF_8 = new TextEncoder();

/** @param {string} text */
export async function sha256(text) {
  if (!isSecureContext) throw new Error(t("This needs the console to be served over HTTPS."));
  return crypto.subtle.digest("SHA-256", UTF_8.encode(text));
}
