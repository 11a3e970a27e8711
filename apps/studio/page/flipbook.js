// Pictures for a playhead that does not wait. Frames that cannot be drawn in time are skipped, and are drawn the next
// time round.

import { plot } from "./plot.js";
import { playhead, reel } from "./store.js";

const mostPictures = 2000;
/** @type {Map<number, Picture>} */
const pictures = new Map();
let subject = "";

/**
 * The first that is missing, from `lead` frames after the playhead on.
 * @param {number} lead
 */
function nextFrame(lead) {
  for (let ahead = 0; ahead < Math.min(plot.frames, mostPictures / 2); ++ahead) {
    const frame = (playhead() + lead + ahead) % plot.frames;
    if (!pictures.has(frame)) return frame;
  }
  return -1;
}

/** @param {() => boolean} goesOn @param {(frame: number) => Promise<Picture | undefined>} draw */
async function drawAhead(goesOn, draw) {
  for (let seconds = 0; goesOn(); ) {
    const [frame, began] = [nextFrame(Math.ceil(seconds * reel().fps)), performance.now()];
    if (frame < 0) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      continue;
    }
    const picture = await draw(frame);
    if (!picture || !goesOn()) return;
    pictures.set(frame, picture);
    if (pictures.size > mostPictures) pictures.delete(pictures.keys().next().value ?? 0);
    seconds = (performance.now() - began) / 1000;
  }
}

/** @param {() => boolean} goesOn @param {(picture: Picture, frame: number) => Promise<void>} show */
async function showInTime(goesOn, show) {
  // It never goes back, unless the playhead does.
  for (let shown = playhead(); goesOn(); await new Promise(requestAnimationFrame)) {
    let frame = playhead();
    if (frame < shown) shown = Math.max(frame - reel().fps, -1);
    while (frame > shown && !pictures.has(frame)) --frame;
    const picture = frame > shown && pictures.get(frame);
    if (!picture) continue;
    shown = frame;
    await show(picture, frame);
  }
}

/**
 * @param {string} of The pictures are kept for as long as this is the same.
 * @param {() => boolean} goesOn
 * @param {(frame: number) => Promise<Picture | undefined>} draw
 * @param {(picture: Picture, frame: number) => Promise<void>} show
 */
export async function flip(of, goesOn, draw, show) {
  if (of !== subject) pictures.clear();
  subject = of;
  await Promise.all([drawAhead(goesOn, draw), showInTime(goesOn, show)]);
}
