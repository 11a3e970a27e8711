// Requests to the server. Addresses are relative, so each carries the token.

/** A file is in the way. */
export class Conflict extends Error {}
/** The server no longer has something that the request only names. */
export class Forgotten extends Error {}

/**
 * The server counts the parts of a flame from 0, and the page from 1.
 * @param {string} message
 */
const renumbered = (message) =>
  message.replace(/^((flame|layer|(final )?xform) \d+: )+/, (place) =>
    place.replace(/\d+/g, (n) => String(Number(n) + 1)),
  );

/** @param {string} route @param {unknown} body JSON, or a file */
export async function request(route, body = {}) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const headers = { "Content-Type": "application/octet-stream" };
  const response = await fetch(`api/${route}`, { method: "POST", body: sent, headers }).catch(() => null);
  if (!response || response.status === 403) {
    throw new Error("The studio has stopped. Start it again and open its new address; your edits will be there.");
  }
  if (response.ok) return response;
  throw new ({ 409: Conflict, 410: Forgotten }[response.status] ?? Error)(renumbered(await response.text()));
}

/** @param {string} route @param {unknown} [body] */
export async function ask(route, body) {
  return (await request(route, body)).json();
}

/** @param {string} route @param {Blob} content @param {string} name What messages call it. */
export function upload(route, content, name) {
  const advice = route === "add_sound" ? "Use a compressed copy." : "Name it on the command line.";
  if (content.size > 64 * 2 ** 20) throw new Error(`${name} is larger than 64 MiB. ${advice}`);
  return ask(`${route}?name=${encodeURIComponent(name.slice(0, 200))}`, content);
}

/** @type {Start} */
export const studio = await ask("start");
