// The library's thumbnails. They come in batches, through one connection, and none is drawn during a drag or playback.

import { request } from "./api.js";
import { isSettled, subscribe, view } from "./store.js";

const mostKept = 1500;

/**
 * An address, or why there is none. The one that was asked for last comes last.
 * @type {Map<string, { address?: string, fault?: string }>}
 */
const pictures = new Map();
/** @type {{ cards: Card[], width: number, arrived: () => void }} */
let wanted = { cards: [], width: 0, arrived: () => {} };
let isWorking = false;
let isPaused = false;

const mayDraw = () => isSettled() && !view.playing;

/** @param {Card} card @param {number} width */
export function pictureOf(card, width) {
  const name = `${card.look} ${width}`;
  const picture = pictures.get(name);
  if (picture && pictures.delete(name)) pictures.set(name, picture);
  return card.look ? picture : { fault: card.error };
}

/** So that they are tried again. */
export function forgetFaults() {
  for (const [name, { fault }] of pictures) if (fault) pictures.delete(name);
}

/**
 * Says whether any came.
 * @param {Card[]} cards @param {number} width
 */
async function fetchBatch(cards, width) {
  const reply = await request("library_pictures", { keys: cards.map(({ key }) => key), width, draws: mayDraw() });
  const bytes = new Uint8Array(await reply.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  /** @type {(number | string)[]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  for (const [i, size] of sizes.entries()) {
    const name = `${cards[i].look} ${width}`;
    if (typeof size === "string") pictures.set(name, { fault: size });
    if (typeof size === "string" || !size) continue;
    const jpeg = new Blob([bytes.subarray(at, at + size)], { type: "image/jpeg" });
    if (!pictures.has(name)) pictures.set(name, { address: URL.createObjectURL(jpeg) });
    at += size;
  }
  for (const [name, { address = "" }] of pictures) {
    if (pictures.size <= Math.max(mostKept, 2 * wanted.cards.length)) break;
    URL.revokeObjectURL(address);
    pictures.delete(name);
  }
  return sizes.some(Boolean);
}

async function work() {
  if (isWorking) return;
  isWorking = true;
  for (isPaused = false; !isPaused; ) {
    const asked = wanted;
    const lacking = asked.cards.filter((card) => !pictureOf(card, asked.width));
    if (!lacking.length) break;
    // The panel says when the server has stopped.
    const anyCame = await fetchBatch(lacking, asked.width).catch(() => null);
    if (anyCame === null) break;
    if (anyCame) wanted.arrived();
    isPaused = !anyCame && asked === wanted && !mayDraw();
  }
  isWorking = false;
}

/**
 * These take the place of any that were wanted before.
 * @param {Card[]} cards The most urgent first. @param {number} width @param {() => void} arrived
 */
export function wantPictures(cards, width, arrived) {
  wanted = { cards, width, arrived };
  work();
}

subscribe(() => isPaused && mayDraw() && work());
