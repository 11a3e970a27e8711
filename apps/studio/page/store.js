// The flames, their history, and what is selected.

import { studio } from "./api.js";
import { tidy } from "./dialect.js";

const mostSteps = 200;

/** @type {Session} */
export const session = {
  work: { flames: [studio.blank], index: 0, name: "", path: "", revision: 0 },
  undo: [],
  redo: [],
  saved: 0,
  stamps: {},
};

/** `xform` counts on into the finals. `solo` is -1 when it is off. `size` is the picture's share of the stage. */
export const view = { tab: 0, layer: 0, xform: 0, post: false, solo: -1, triangles: true, playing: false, size: 1 };

/** What the export dialog last had, which the preview's loop follows. No `seconds` leaves those to the flame. */
export const timing = { seconds: 0, fps: 30 };
/** @param {Flame} of */
export const ownSeconds = ({ pace }) => Math.max(Math.ceil(pace.turns), 1) * (pace.turn_seconds || 4);
/** @param {Flame} of */
export const loopSeconds = (of) => timing.seconds || ownSeconds(of);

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
export const flame = () => session.work.flames[session.work.index];
export const layer = (of = flame()) => of.layers[view.layer];
export const allXforms = (of = flame()) => [...layer(of).xforms, ...layer(of).finals];
export const xform = (of = flame()) => allXforms(of)[view.xform];
export const isFinal = (index = view.xform) => index >= layer().xforms.length;
/** @param {number} index */
export const xformLabel = (index) => (isFinal(index) ? "F" : String(index + 1));

/** As it is drawn and exported. */
export function shownFlame() {
  if (view.solo < 0) return flame();
  const shown = structuredClone(flame());
  shown.layers = [layer(shown)];
  for (const [i, each] of shown.layers[0].xforms.entries()) each.opacity = i === view.solo ? each.opacity || 1 : 0;
  return shown;
}

/** @param {Partial<typeof view>} changes */
export function look(changes = {}) {
  Object.assign(view, changes);
  view.layer = Math.min(view.layer, flame().layers.length - 1);
  view.xform = Math.min(view.xform, allXforms().length - 1);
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
 * @param {(flame: Flame) => unknown} alter
 */
export function adjust(alter) {
  const copy = structuredClone(flame());
  alter(copy);
  if (JSON.stringify(copy) === JSON.stringify(flame())) return;
  tidy(copy);
  change({ flames: session.work.flames.map((each, i) => (i === session.work.index ? copy : each)) });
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
  Object.assign(view, { solo: -1, size: 1 });
  settle();
}

/** @param {number} index */
export function select(index) {
  session.work = { ...session.work, index };
  look({ solo: -1, xform: 0, size: 1 });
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
 * @param {(flame: Flame) => Owner} owner @param {Key} key
 * @returns {Binding<Owner[Key]>}
 */
export const member = (owner, key) => ({
  get: () => owner(flame())[key],
  set: (value) => adjust((copy) => Object.assign(owner(copy), { [key]: value })),
});
