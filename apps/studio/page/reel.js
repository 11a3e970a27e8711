// What the timeline plays, as the server needs it; and keeping the plot up to date.

import { Forgotten, request } from "./api.js";
import { plot } from "./plot.js";
import { withSound } from "./sound.js";
import { idOf } from "./storage.js";
import {
  adjustReel,
  isSequence,
  isSettled,
  lastFrame,
  look,
  reel,
  session,
  showChosen,
  shownFlame,
  storedFlame,
  view,
} from "./store.js";

/** @type {Binding<number>} */
export const lengthBinding = {
  get: () => reel().seconds || plot.frames / plot.fps,
  set: (seconds) => adjustReel({ seconds: Math.max(seconds, 0) }),
};
/** @type {Binding<number>} */
export const rateBinding = { get: () => reel().fps, set: (fps) => fps > 0 && adjustReel({ fps }) };

/** As previews and exports have it. */
export function reelJson(chosen = shownFlame()) {
  const { flames, index } = session.work;
  const cast = isSequence() ? flames.map((each, i) => (i === index ? chosen : each)) : [chosen];
  return { ...reel(), flames: cast, sound: reel().sound?.id ?? "" };
}

/** The key by which the server knows a reel, what that stands for, and the last that it was sent. */
let [key, meaning, sent] = ["", "", ""];

/** It changes whenever any frame might. */
export function reelKey() {
  const flames = isSequence() ? session.work.flames : [storedFlame()];
  const solo = view.solo < 0 ? [] : [session.work.index, view.layer, view.solo];
  const now = JSON.stringify([flames.map((each) => idOf(each)), solo, reel()]);
  if (now !== meaning) [key, meaning] = [crypto.randomUUID(), now];
  return key;
}

/**
 * A request about the reel, which is sent only if the server lacks it.
 * @param {string} route @param {object} body
 */
export async function requestReel(route, body) {
  const [own, whole] = [reelKey(), reelJson()];
  try {
    if (own === sent) return await request(route, { ...body, key: own });
  } catch (error) {
    if (!(error instanceof Forgotten)) throw error;
  }
  const response = await withSound(() => request(route, { ...body, key: own, reel: whole }));
  sent = own;
  return response;
}

/** Enough for every frame of ten minutes at 60 a second, unless the tracks are very many. */
const [mostSamples, mostValues] = [36_001, 2 ** 20];
let [plotted, failed, isPlotting] = ["", "", false];

/**
 * Solo leaves some tracks out, and the plot has them all.
 * @param {string} route @param {object} body
 */
const requestPlot = (route, body) =>
  view.solo < 0
    ? requestReel(route, body)
    : withSound(() => request(route, { ...body, key: "without solo", reel: reelJson(storedFlame()) }));

let arranged = "";

async function fetchPlot() {
  Object.assign(plot, await (await requestPlot("layout", {})).json());
  const arrangement = JSON.stringify([plot.loops, session.work.index]);
  if (arrangement !== arranged) showChosen();
  arranged = arrangement;
  const { tracks } = storedFlame();
  const step = Math.ceil((lastFrame() + 1) / Math.min(mostSamples, mostValues / tracks.length));
  const count = Math.ceil(lastFrame() / step) + 1;
  const asked = { flame: isSequence() ? session.work.index : 0, count, step };
  const bytes = tracks.length ? await (await requestPlot("curves", asked)).arrayBuffer() : new ArrayBuffer(0);
  const all = new Float64Array(bytes);
  // The server drops the tracks that have nothing to move.
  if (all.length !== count * tracks.length) return;
  Object.assign(plot, { tracks, step, values: tracks.map((_, i) => all.subarray(i * count, (i + 1) * count)) });
}

export async function updatePlot() {
  if (isPlotting || failed === reelKey()) return;
  const { tracks, pace, fps } = storedFlame();
  const others = isSequence() && [session.work.index, isSettled() && reelKey()];
  const wanted = JSON.stringify([tracks, pace, fps, reel(), others]);
  if (wanted === plotted) return;
  const own = reelKey();
  isPlotting = true;
  try {
    await fetchPlot();
    plotted = wanted;
  } catch {
    // The preview meets the same fault, and shows it.
    failed = own;
  }
  isPlotting = false;
  look();
}
