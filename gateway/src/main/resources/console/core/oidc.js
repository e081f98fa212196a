// The authorisation code flow with PKCE (RFC 7636), as a public client.
import { t } from "../text/i18n.js";
import { randomText } from "./random.js";
import { session } from "./session.js";
import { settings } from "./settings.js";
import { sha256 } from "./sha256.js";

const REDIRECT_URI = `${location.origin}/console/`;

/** @type {Promise<boolean> | undefined} */
let renewing;

export async function startSignIn() {
  const attempt = { state: randomText(), verifier: randomText(), page: location.hash };
  const digest = new Uint8Array(await sha256(attempt.verifier));
  const address = new URL((await discover()).authorization_endpoint);
  const parameters = {
    response_type: "code",
    client_id: settings.clientId,
    redirect_uri: REDIRECT_URI,
    scope: settings.scope,
    state: attempt.state,
    code_challenge: btoa(String.fromCharCode(...digest))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", ""),
    code_challenge_method: "S256",
  };
  for (const [name, value] of Object.entries(parameters)) address.searchParams.set(name, value);
  sessionStorage.setItem("sign-in", JSON.stringify(attempt));
  location.assign(address);
}

/** If the issuer has just sent the browser back, trades its code for tokens. */
export async function finishSignIn() {
  const answer = new URLSearchParams(location.search);
  if (!answer.has("state")) return;
  const attempt = JSON.parse(sessionStorage.getItem("sign-in") ?? "{}");
  sessionStorage.removeItem("sign-in");
  history.replaceState(null, "", `/console/${attempt.page ?? ""}`);
  if (answer.get("state") !== attempt.state) {
    throw new Error(t("That sign-in was not started in this tab."));
  }
  const code = answer.get("code");
  if (!code) throw refusal(answer.get("error_description") ?? answer.get("error"));
  await requestTokens({
    grant_type: "authorization_code",
    code,
    redirect_uri: REDIRECT_URI,
    code_verifier: attempt.verifier,
  });
}

/**
 * Whether a new token could be had. Callers share one request, since a refresh token may be good only once. An issuer
 * that is away has refused nothing, so that is thrown and the session stays.
 */
export function renew() {
  const token = session.refreshToken;
  if (!token) return Promise.resolve(false);
  renewing ??= requestTokens({ grant_type: "refresh_token", refresh_token: token })
    .then(
      () => true,
      (error) => (error.cause ? Promise.reject(error) : false),
    )
    .finally(() => {
      renewing = undefined;
    });
  return renewing;
}

/** @param {Record<string, string>} grant */
async function requestTokens(grant) {
  const body = new URLSearchParams({ ...grant, client_id: settings.clientId });
  const tokens = await ask((await discover()).token_endpoint, { method: "POST", body });
  if (!tokens.access_token) throw refusal(tokens.error_description ?? tokens.error);
  session.begin(tokens.access_token, tokens.refresh_token ?? grant.refresh_token);
}

/** @returns {Promise<{authorization_endpoint: string, token_endpoint: string}>} */
function discover() {
  return ask(`${settings.issuer.replace(/\/$/, "")}/.well-known/openid-configuration`);
}

/**
 * @param {string} address
 * @param {RequestInit} [request]
 */
async function ask(address, request) {
  try {
    const reply = await fetch(address, request);
    if (reply.status >= 500) throw new Error(`HTTP ${reply.status}`);
    return await reply.json();
  } catch (cause) {
    throw new Error(t("The identity provider cannot be reached."), { cause });
  }
}

/** @param {string | null} reason */
function refusal(reason) {
  return new Error(t("The identity provider refused: {0}", reason ?? "?"));
}
