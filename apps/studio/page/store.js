// The flames, their history, and what is selected.

import { studio } from "./api.js";
import { tidy } from "./dialect.js";
import { plot, roundStart } from "./plot.js";
import { alterPosed, posed } from "./pose.js";
import { clamp, keysOf } from "./tracks.js";

const mostSteps = 200;

/** @type {Session} */
export const session = {
  work: { flames: [studio.blank], index: 0, name: "", path: "", revision: 0 },
  undo: [],
  redo: [],
  saved: 0,
  stamps: {},
};

/**
 * `tab` and `drawer` are the titles of the panels on the right and on the left, where there may be none.
 * `xform` counts on into the finals. `solo` is -1 when it is off. `size` is the picture's share of the stage. `frame` is
 * the playhead's, or -1 while that rests where the flame itself is on its tracks.
 */
export const view = {
  tab: "Xforms",
  drawer: "",
  layer: 0,
  xform: 0,
  post: false,
  solo: -1,
  triangles: true,
  playing: false,
  size: 1,
  frame: -1,
  track: 0,
};

const plays = { still: 0, loop: 1, sequence: 2 };
/** @type {Reel} */
const usualReel = { play: plays.loop, closed: false, seconds: 0, fps: 30, sound: null };

/** @type {(() => void)[]} */
const listeners = [];
/** Edits join one step of the history until they settle. */
let unsettled = false;
/**
 * The control whose keys are being pressed, and the work that they last gave. Their edits are one step too.
 * @type {{ control: EventTarget | null, work?: Work }}
 */
let steering = { control: null };

/** @param {() => void} listener */
export const subscribe = (listener) => listeners.push(listener);
export const isSettled = () => !unsettled;
export const isSaved = () => session.work.revision === session.saved;
export const reel = () => session.work.reel ?? usualReel;
export const isSequence = () => reel().play === plays.sequence;
/** As it is saved. */
export const storedFlame = () => session.work.flames[session.work.index];
/** The one whose size the picture has. */
export const leadingFlame = () => (isSequence() ? session.work.flames[0] : storedFlame());
/** @returns {Track | undefined} */
export const chosenTrack = () => storedFlame().tracks[view.track];
/** Whether the picture is the flame's own still, and no frame of the reel. */
export const isAtRest = () => view.frame < 0 && !view.playing && !isSequence() && !reel().sound;

export function playhead() {
  const { frame, fps, tracks } = storedFlame();
  return view.frame >= 0 ? view.frame : tracks.length ? Math.max(Math.round(((frame - 1) / fps) * reel().fps), 0) : 0;
}

/** @returns {Moment} */
export function moment(frame = playhead()) {
  const { fps, pace } = storedFlame();
  const loop = ((isSequence() && plot.loops[session.work.index]) || plot.loops[0]).map((at) => at + roundStart(frame));
  return { frame, fps: reel().fps, ownFps: fps, loop, turns: (isSequence() ? pace.turns : Math.ceil(pace.turns)) || 1 };
}

/** The playhead reaches the end of the reel, and any key after that. */
export const lastFrame = () =>
  Math.max(plot.frames, ...storedFlame().tracks.map((track) => Math.round(keysOf(track, moment()).at(-1)?.frame ?? 0)));

/** @type {{ from: unknown[], flame: Flame }} */
let pose = { from: [], flame: studio.blank };

/**
 * As its keys have it at the playhead.
 * @returns {Flame}
 */
export function flame() {
  const from = [storedFlame(), playhead(), reel(), plot.values];
  if (from.some((each, i) => each !== pose.from[i])) pose = { from, flame: posed(storedFlame(), moment()) };
  return pose.flame;
}

export const layer = (of = flame()) => of.layers[view.layer];
export const allXforms = (of = flame()) => [...layer(of).xforms, ...layer(of).finals];
export const xform = (of = flame()) => allXforms(of)[view.xform];
export const isFinal = (index = view.xform) => index >= layer().xforms.length;
/** @param {number} index */
export const xformLabel = (index) => (isFinal(index) ? "F" : String(index + 1));

/** As it is drawn and exported. */
export function shownFlame(of = storedFlame()) {
  if (view.solo < 0) return of;
  /** @type {Flame} */
  const shown = structuredClone(of);
  for (const [i, each] of layer(shown).xforms.entries()) each.opacity = i === view.solo ? each.opacity || 1 : 0;
  shown.tracks = shown.tracks.flatMap((track) => {
    const [, number = 0, path = ""] = /^(?:layers\.(\d+)\.|(?=xforms|finals|palette$))(.*)/.exec(track.path) ?? [];
    const isKept = Number(number) === view.layer && !/^xforms\.\d+\.opacity$/.test(path);
    return !path ? [track] : isKept ? [{ ...track, path: `layers.0.${path}` }] : [];
  });
  shown.layers = [layer(shown)];
  return shown;
}

/** @param {Partial<typeof view>} changes */
export function look(changes = {}) {
  Object.assign(view, changes);
  view.layer = Math.min(view.layer, flame().layers.length - 1);
  view.xform = Math.min(view.xform, allXforms().length - 1);
  view.track = clamp(view.track, 0, Math.max(storedFlame().tracks.length - 1, 0));
  if (isFinal(view.solo)) view.solo = -1;
  for (const listener of listeners) listener();
}

/** @param {EventTarget | null} control */
export function steer(control) {
  if (control !== steering.control) steering = { control };
}

/**
 * The last `count` steps, and those that are pinned.
 * @param {Work[]} steps @param {number} count
 */
export const latest = (steps, count) =>
  steps.filter((work, i) => i >= steps.length - count || session.pinned?.includes(work.revision));

/** @param {Partial<Work>} changes */
function change(changes) {
  if (!unsettled && session.work !== steering.work) session.undo = latest([...session.undo, session.work], mostSteps);
  unsettled = true;
  session.redo = [];
  session.work = { ...session.work, revision: Math.random(), ...changes };
  if (steering.control) steering.work = session.work;
}

export function settle() {
  unsettled = false;
  look();
}

/**
 * One of a run of changes, such as a drag. `settle` ends it.
 * @param {Flame[]} flames
 */
export function setFlames(flames) {
  change({ flames });
  look();
}

/**
 * The same for the chosen flame, as it is saved.
 * @param {(flame: Flame) => unknown} alter
 */
export function adjustStored(alter) {
  const copy = structuredClone(storedFlame());
  alter(copy);
  if (JSON.stringify(copy) === JSON.stringify(storedFlame())) return;
  tidy(copy);
  setFlames(session.work.flames.map((each, i) => (i === session.work.index ? copy : each)));
}

/**
 * The same for the flame at the playhead: a keyed number that it changes gets a key there.
 * @param {(flame: Flame) => unknown} alter
 */
export function adjust(alter) {
  adjustStored((copy) => {
    const keyed = alterPosed(copy, moment(), alter).map((track) => copy.tracks.indexOf(track));
    // Playing on would strew keys.
    if (keyed.length)
      Object.assign(view, { playing: false, track: keyed.includes(view.track) ? view.track : keyed[0] });
  });
}

/** @param {(track: Track) => unknown} alter The chosen one. */
export const adjustTrack = (alter) => adjustStored((copy) => alter(copy.tracks[view.track]));

/** @param {Partial<Reel>} changes They can be undone, but are no part of the file. */
export function adjustReel(changes) {
  const changed = { ...reel(), ...changes };
  if (JSON.stringify(changed) === JSON.stringify(reel())) return;
  if (view.frame > 0) view.frame = Math.round((view.frame * changed.fps) / reel().fps);
  change({ reel: changed, revision: session.work.revision });
  look();
}

/** @param {(flame: Flame) => unknown} alter */
export function edit(alter) {
  adjust(alter);
  settle();
}

/** @param {Partial<Work>} changes */
export function replace(changes) {
  steer(null);
  unsettled = false;
  change(changes);
  Object.assign(view, { solo: -1, size: 1, frame: startOf(session.work.index) });
  settle();
}

/** @param {number} index */
const startOf = (index) => (isSequence() ? (plot.loops[index]?.[0] ?? 0) : -1);

/** @param {number} index */
export function select(index) {
  session.work = { ...session.work, index };
  look({ solo: -1, xform: 0, size: 1, frame: startOf(index) });
}

/**
 * The flame of a sequence that shows most at a frame.
 * @param {number} frame
 */
function indexAt(frame) {
  const within = frame - roundStart(frame);
  const passed = plot.loops.filter(([begin], i) => i > 0 && within > (plot.loops[i - 1][1] + begin) / 2).length;
  return Math.min(passed, session.work.flames.length - 1);
}

/** Takes the playhead to the chosen flame of a sequence, unless it is there. */
export function showChosen() {
  if (isSequence() && indexAt(playhead()) !== session.work.index) view.frame = startOf(session.work.index);
}

/**
 * Moves the playhead. In a sequence, that chooses the flame there.
 * @param {number} to
 */
export function seek(to) {
  const [frame, before] = [clamp(Math.round(to), 0, lastFrame()), session.work.index];
  const index = isSequence() && !unsettled ? indexAt(frame) : before;
  if (index !== before) session.work = { ...session.work, index };
  look(index === before ? { frame } : { frame, solo: -1 });
}

/** @param {"undo" | "redo"} direction */
export function step(direction) {
  const work = session[direction].pop();
  if (!work) return;
  session[direction === "undo" ? "redo" : "undo"].push(session.work);
  session.work = work;
  settle();
}

/**
 * @template {object} Owner
 * @template {keyof Owner} Key
 * @param {(flame: Flame) => Owner} owner @param {Key} key @param {() => string} [path] If a track can move it.
 * @returns {Binding<Owner[Key]>}
 */
export const member = (owner, key, path) => ({
  paths: path && (() => [path()]),
  get: () => owner(flame())[key],
  set: (value) => adjust((copy) => Object.assign(owner(copy), { [key]: value })),
});
