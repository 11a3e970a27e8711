// Keeps the picture up to date: a quick one for each change, then ever finer ones while nothing changes.

import { request, studio } from "./api.js";
import { refreshAll } from "./controls.js";
import { messageOf, part } from "./dom.js";
import { flip } from "./flipbook.js";
import { triedFlame } from "./palette_trial.js";
import { posed } from "./pose.js";
import { frameOrder, fullQuality, isThin, order, pace } from "./preview_orders.js";
import { reelKey, requestReel } from "./reel.js";
import { frameSize, showPicture } from "./stage.js";
import { isFollowing } from "./storage.js";
import { edit, flame, isAtRest, isSettled, moment, playhead, shownFlame, storedFlame, view } from "./store.js";

/** What is being drawn; the part of it that needs new samples; and whether those are for the sharp picture. */
let [wanted, sampled, isSharp] = ["", "", false];
/** Whether the sharp picture's samples outlast a change of palette; and the palettes that were last asked for. */
let [isRecolorable, colored] = [false, ""];
let newest = 0;
/** A quick picture is always waited for, or a steady drag would never show one. */
let hurrying = false;

/** The still that is showing: all that it depends on but its view, its scale, and the samples that landed in a pixel. */
let showing = { subject: "", scale: 1, landed: 0 };
/** What the flame's quality would have to be for the picture that is being drawn, if that is more. */
let needed = 0;

export const neededQuality = () => needed;

/** @param {string} text @param {number} share Of the samples that the picture is to have. */
function say(text, share = 0) {
  part("below").style.setProperty("--share", `${share * 100}%`);
  part("status").textContent = `${text} · ${studio.device}`;
  part("status").toggleAttribute("data-done", share >= 1);
}

/**
 * Unless it is stale by the time it is decoded.
 * @param {Picture} picture @param {Flame} of @param {number} own
 */
async function show(picture, of, own) {
  const strips = await Promise.all(picture.map((strip) => createImageBitmap(strip, { colorSpaceConversion: "none" })));
  if (own === newest) showPicture(strips, of);
  for (const strip of strips) strip.close();
}

/**
 * A picture, with its quality and any goal for that; nothing if the request is no longer the newest.
 * @param {Promise<Response>} asked @returns {Promise<Drawn | null>}
 */
async function receive(asked) {
  const own = newest;
  const response = await asked;
  if (response.status === 204 && own === newest) {
    say("Paused for another tab");
    wanted = "";
  }
  const body = await response.blob();
  if (response.status === 204 || own !== newest) return null;
  const { headers } = response;
  isRecolorable = headers.get("Recolorable") === "yes";
  const [quality, goal, landed, seconds] = ["Quality", "Goal", "Landed", "Seconds"].map((name) =>
    Number(headers.get(name)),
  );
  const ends = (headers.get("Strip-Ends") ?? "").split(" ").map(Number);
  const picture = ends.map((end, i) => body.slice(ends[i - 1], end, body.type));
  return { picture, quality, goal, landed, seconds };
}

/** @param {Flame} of As it is posed. @param {Promise<Response>} asked @param {(drawn: Drawn) => boolean} [isBetter] */
async function draw(of, asked, isBetter = () => true) {
  const own = newest;
  const drawn = await receive(asked);
  if (drawn && isBetter(drawn)) await show(drawn.picture, of, own);
  if (!drawn || own !== newest) return null;
  part("fault").hidden = true;
  return drawn;
}

/**
 * The first picture after a change. It gives nothing if that did not come.
 * @param {Promise<Response>} asked @param {(drawn: Drawn) => boolean} [isBetter]
 */
async function hurry(asked, isBetter) {
  hurrying = true;
  const first = await draw(flame(), asked, isBetter).finally(() => {
    hurrying = false;
    setTimeout(updatePreview);
  });
  if (first) say(view.playing ? "Playing" : `Quality ${Math.round(first.quality)}`);
  return first;
}

/**
 * Says how far the picture has come, and whether it is done.
 * @param {number} quality @param {number} goal
 */
function report(quality, goal) {
  say(
    `Quality ${Math.round(quality)}${quality >= goal ? "" : ` of ${Math.round(goal)}`}`,
    quality >= goal ? 1 : quality / goal,
  );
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

/**
 * In a deep zoom the old picture, moved with the camera, is fuller than the first new ones. This says whether a new
 * one is to take its place, and takes note if so.
 * @param {Flame} of @param {Drawn} drawn @param {boolean} isLate
 */
function replaces(of, drawn, isLate) {
  const { center_x, center_y, scale, rotate, ...camera } = of.camera;
  const subject = JSON.stringify({ ...of, camera });
  const left = showing.landed * Math.min((showing.scale / scale) ** 2, 1);
  if (!isLate && subject === showing.subject && isThin(drawn) && drawn.landed < Math.min(left, 2)) return false;
  showing = { subject, scale, landed: drawn.landed };
  return true;
}

async function still() {
  const [own, of, wasSharp] = [newest, shownFlame(triedFlame()), isSharp];
  // A plain picture with hardly a sample in it is never worth showing in place of a full one.
  const isQuickBetter = (/** @type {Drawn} */ drawn) =>
    replaces(of, drawn.landed < 0.02 ? { ...drawn, landed: -1 } : drawn, wasSharp);
  const first = await hurry(
    request("preview", { ...order(of, wasSharp), thin: wasSharp && needed > 0 }),
    isQuickBetter,
  );
  if (!first) return;
  if (!wasSharp) pace(first.seconds);
  await rest(isSettled() ? 10 : 200);
  const fine = order(of, true);
  let goal = fullQuality(of, first);
  for (let seconds = 0.25; own === newest; seconds = Math.min(2 * seconds, 2)) {
    isSharp = true;
    const asked = { ...fine, flame: { ...fine.flame, quality: goal }, thin: goal > of.quality, seconds };
    const isBetter = (/** @type {Drawn} */ drawn) => replaces(of, drawn, seconds >= 1 || drawn.quality >= goal);
    const drawn = await draw(flame(), request("preview", asked), isBetter);
    if (!drawn) return;
    const was = goal;
    goal = fullQuality(of, drawn);
    needed = goal > of.quality ? goal : 0;
    refreshAll();
    // The finished picture is drawn for its own goal.
    if (report(drawn.quality, Math.max(goal, was))) return;
  }
}

/** Sets the brightness at which few pixels burn out. */
export async function expose() {
  const before = storedFlame();
  const brightness = await (await request("expose", order(shownFlame(flame()), true))).json();
  wanted = "";
  if (storedFlame() === before)
    edit((copy) => Object.assign(copy.tone, { brightness: Number(brightness.toPrecision(3)) }));
  updatePreview();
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
  if (!isSharp) needed = 0;
  if (!isAtRest()) showing.subject = "";
  try {
    await (view.playing ? play : isAtRest() ? still : frameAtPlayhead)();
  } catch (error) {
    if (own !== newest) return;
    Object.assign(part("fault"), { textContent: messageOf(error), hidden: false });
    say("Not drawn");
  }
}

addEventListener("focus", updatePreview);
