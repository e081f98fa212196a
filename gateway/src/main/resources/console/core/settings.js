/**
 * The gateway's `cartwheel.console` settings.
 * @type {{tileUrl: string, tileAttribution: string, issuer: string, clientId: string, scope: string, minorDigits: Record<string, number>}}
 */
export const settings = await (await fetch("/console/settings.json")).json();
