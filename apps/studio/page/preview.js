// Keeps the picture up to date: a quick one for each change, then ever finer ones while nothing changes.

import { request, studio } from "./api.js";
import { messageOf, part } from "./dom.js";
import { flip } from "./flipbook.js";
import { triedFlame } from "./palette_trial.js";
import { posed } from "./pose.js";
import { reelKey, requestReel } from "./reel.js";
import { frameSize, showPicture } from "./stage.js";
import { isFollowing } from "./storage.js";
import { flame, isAtRest, isSettled, leadingFlame, moment, playhead, shownFlame, storedFlame, view } from "./store.js";

const quickPixels = 960 * 540;
/** For a picture that follows the playhead. A CPU would not keep up with more. */
const movingPixels = studio.device.startsWith("cpu") ? 640 * 360 : quickPixels;
const mostQuality = 2000;

/** What is being drawn; the part of it that needs new samples; and whether those are for the sharp picture. */
let [wanted, sampled, isSharp] = ["", "", false];
/** Whether the sharp picture's samples outlast a change of palette; and the palettes that were last asked for. */
let [isRecolorable, colored] = [false, ""];
let newest = 0;
/** A quick picture is always waited for, or a steady drag would never show one. */
let hurrying = false;

/** @param {Flame} of @param {number} mostPixels @param {number} density */
function sizeWithin(of, mostPixels, density) {
  const frame = frameSize();
  const fits = frame.width * frame.height * density ** 2 <= mostPixels;
  // The frame's sides are rounded, so a picture of another size takes its shape from the flame.
  const { width, height } = fits ? frame : of;
  const factor = fits ? density : Math.sqrt(mostPixels / width / height);
  return { width: Math.max(Math.round(width * factor), 1), height: Math.max(Math.round(height * factor), 1) };
}

/** @param {Flame} of @param {boolean} sharp */
function order(of, sharp) {
  const size = sharp ? sizeWithin(of, 2560 * 1440, devicePixelRatio) : sizeWithin(of, quickPixels, 1);
  const pixels = size.width * size.height;
  const mostCells = 8e6 / of.layers.length;
  const supersample = sharp ? Math.max(Math.min(of.supersample, Math.floor(Math.sqrt(mostCells / pixels))), 1) : 1;
  const flame = { ...of, supersample, quality: Math.min(of.quality, mostQuality) };
  const quality = studio.quick_samples / (sharp ? pixels : quickPixels) / 4 ** of.camera.zoom;
  return { flame, ...size, quality, recolorable: sharp };
}

/** @param {number} frame @param {boolean} sharp */
function frameOrder(frame, sharp) {
  const of = leadingFlame();
  const { width, height, flame: fitted } = order(of, sharp);
  const size = sharp ? { width, height } : sizeWithin(of, movingPixels, 1);
  const quality = studio.quick_samples / (sharp ? width * height : quickPixels);
  return { frame, ...size, quality, most_quality: mostQuality, supersample: fitted.supersample, sharp };
}

/** @param {string} text */
function say(text, done = false) {
  part("status").textContent = `${text} · ${studio.device}`;
  part("status").toggleAttribute("data-done", done);
}

/**
 * Unless it is stale by the time it is decoded.
 * @param {Blob} picture @param {Flame} of @param {number} own
 */
async function show(picture, of, own) {
  const bitmap = await createImageBitmap(picture, { colorSpaceConversion: "none" });
  if (own === newest) showPicture(bitmap, of);
  bitmap.close();
}

/**
 * A picture, with its quality and any goal for that; nothing if the request is no longer the newest.
 * @param {Promise<Response>} asked
 */
async function receive(asked) {
  const own = newest;
  const response = await asked;
  if (response.status === 204 && own === newest) {
    say("Paused for another tab");
    wanted = "";
  }
  const picture = await response.blob();
  if (response.status === 204 || own !== newest) return null;
  const { headers } = response;
  isRecolorable = headers.get("Recolorable") === "yes";
  return { picture, quality: Number(headers.get("Quality")), goal: Number(headers.get("Goal")) };
}

/** @param {Flame} of As it is posed. @param {Promise<Response>} asked */
async function draw(of, asked) {
  const own = newest;
  const drawn = await receive(asked);
  if (drawn) await show(drawn.picture, of, own);
  if (!drawn || own !== newest) return null;
  part("fault").hidden = true;
  return drawn;
}

/**
 * The first picture after a change. It says whether that came.
 * @param {Promise<Response>} asked
 */
async function hurry(asked) {
  hurrying = true;
  const first = await draw(flame(), asked).finally(() => {
    hurrying = false;
    setTimeout(updatePreview);
  });
  if (first) say(view.playing ? "Playing" : `Quality ${Math.round(first.quality)}`);
  return Boolean(first);
}

/**
 * Says how far the picture has come, and whether it is done.
 * @param {number} quality @param {number} goal
 */
function report(quality, goal) {
  say(`Quality ${Math.round(quality)}${quality >= goal ? "" : ` of ${Math.round(goal)}`}`, quality >= goal);
  return quality >= goal;
}

/**
 * Lets the next move of a drag come first.
 * @param {number} milliseconds
 */
const rest = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function play() {
  const [own, subject] = [newest, JSON.stringify([reelKey(), frameSize()])];
  const ask = (/** @type {number} */ frame) => requestReel("moment", frameOrder(frame, false));
  if (!(await hurry(ask(playhead())))) return;
  await flip(
    subject,
    () => own === newest && view.playing,
    async (frame) => (await receive(ask(frame)))?.picture,
    (picture, frame) => show(picture, posed(storedFlame(), moment(frame)), own),
  );
}

async function frameAtPlayhead() {
  const [own, of, frame] = [newest, flame(), playhead()];
  if (!(await hurry(requestReel("moment", frameOrder(frame, false))))) return;
  await rest(250);
  const fine = frameOrder(frame, true);
  // Blurred samples cannot be added to, so the steps are large.
  for (let quality = 2 * fine.quality; own === newest; quality *= 4) {
    const drawn = await draw(of, requestReel("moment", { ...fine, quality }));
    if (!drawn || report(drawn.quality, drawn.goal)) return;
  }
}

async function still() {
  const [own, of] = [newest, shownFlame(triedFlame())];
  if (!(await hurry(request("preview", order(of, isSharp))))) return;
  await rest(isSettled() ? 10 : 200);
  const fine = order(of, true);
  for (let seconds = 0.25; own === newest; seconds = Math.min(2 * seconds, 2)) {
    isSharp = true;
    const drawn = await draw(flame(), request("preview", { ...fine, seconds }));
    if (!drawn || report(drawn.quality, fine.flame.quality)) return;
  }
}

/** What the picture's samples depend on, its palettes, and the rest. */
function subjects() {
  const size = [frameSize(), devicePixelRatio];
  if (!isAtRest()) return [JSON.stringify([reelKey(), view.playing || playhead(), size]), "", ""];
  const { name, tone, filter, estimator, quality, backdrop, lamps, materials, layers, ...others } = shownFlame(
    triedFlame(),
  );
  return [
    [others, layers.map(({ palette, ...shape }) => shape), size],
    layers.map(({ palette }) => palette),
    [tone, filter, estimator, quality, backdrop, lamps, materials],
  ].map((each) => JSON.stringify(each));
}

export async function updatePreview() {
  const [samples, colors, developing] = subjects();
  const all = samples + colors + developing;
  if (all === wanted || (!wanted && sampled && !document.hasFocus())) return;
  // The server draws one preview at a time.
  if (isFollowing()) return say("Paused for another tab");
  part("status").removeAttribute("data-done");
  if (hurrying) return;
  isSharp &&= samples === sampled && (isRecolorable || colors === colored);
  [wanted, sampled, colored] = [all, samples, colors];
  const own = ++newest;
  try {
    await (view.playing ? play : isAtRest() ? still : frameAtPlayhead)();
  } catch (error) {
    if (own !== newest) return;
    Object.assign(part("fault"), { textContent: messageOf(error), hidden: false });
    say("Not drawn");
  }
}

addEventListener("focus", updatePreview);
