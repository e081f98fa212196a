/** 192 random bits. Unlike `crypto.randomUUID`, this also works on plain HTTP. */
export function randomText() {
  return Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
