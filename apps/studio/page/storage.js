// The browser keeps a session for each file, so a reload or a new server loses nothing.
//
// A flame is stored once, at ["flame", file, id], and sessions name their flames by id. A tab stores its session at a
// new ["session", file, id], and deletes only those that it has seen. So when two tabs edit at once both sessions
// stay, and whoever reads them merges them.

import { studio } from "./api.js";
import { commit, file, records, result, under } from "./database.js";
import { attempt, toast } from "./dom.js";
import { forgetImage, imagesIn, restoreImages, storeImages } from "./images.js";
import { recordings } from "./sound.js";
import { isSettled, latest, look, session } from "./store.js";
import { liftMotions } from "./stored_motions.js";

const storedSteps = 30;

/** @type {WeakMap<Flame, string>} */
const ids = new WeakMap();

/**
 * Flames are never changed in place, so an id stands for one content.
 * @param {Flame} flame @param {string} [given] The server's, for a flame that it has just read.
 */
export function idOf(flame, given) {
  const id = ids.get(flame) ?? (given || crypto.randomUUID());
  ids.set(flame, id);
  return id;
}

/**
 * The flames that are sure to be stored, by id.
 * @type {Map<string, Flame>}
 */
let stored = new Map();
/**
 * The keys of the stored sessions that this tab's includes.
 * @type {Set<IDBValidKey>}
 */
let seen = new Set();
/** @type {unknown[]} */
let kept = [];
/** Whether an edit has kept this tab from taking up what is stored. */
let isBehind = false;

const essentials = () => [session.work, session.saved, session.stamps];
/** @param {unknown[]} before */
const isAs = (before) => essentials().every((value, i) => value === before[i]);
/** @template Item @param {Session<Item>} of */
const worksOf = (of) => [...of.undo, of.work, ...of.redo];
/** @param {StoredSession[]} sessions */
const idsIn = (sessions) => new Set(sessions.flatMap(worksOf).flatMap((work) => work.flames));

/** @template From, To @param {Session<From>} of @param {(flame: From) => To} convert @returns {Session<To>} */
function withFlames(of, convert) {
  const converted = (/** @type {Work<From>} */ work) => ({ ...work, flames: work.flames.map(convert) });
  return { ...of, work: converted(of.work), undo: of.undo.map(converted), redo: of.redo.map(converted) };
}

/**
 * What an earlier release stored lacks the settings that have come since. They take their defaults.
 * @param {object} part @param {object} blank
 */
function complete(part, blank) {
  for (const [key, usual] of Object.entries(blank)) {
    if (!(key in part)) Reflect.set(part, key, structuredClone(usual));
    else if (usual?.constructor === Object) complete(Reflect.get(part, key), usual);
  }
}

/** @param {string} text */
function parseFlame(text) {
  /** @type {Flame} */
  const flame = JSON.parse(text);
  const [blankLayer] = studio.blank.layers;
  complete(flame, studio.blank);
  for (const track of flame.tracks) complete(track, studio.blank_track);
  for (const layer of flame.layers) {
    complete(layer, blankLayer);
    for (const xform of [...layer.xforms, ...layer.finals]) complete(xform, blankLayer.xforms[0]);
  }
  liftMotions(flame);
  return flame;
}

/** The oldest comes first. */
async function readSessions() {
  const store = records();
  if (!store) return { sessions: [], keys: [], flames: stored };
  const range = under("session", file);
  /** @type {[StoredSession[], IDBValidKey[]]} */
  const [found, keys] = await Promise.all([result(store.getAll(range)), result(store.getAllKeys(range))]);
  /** @param {string} id @returns {Promise<[string, Flame]>} */
  const readFlame = async (id) => [id, stored.get(id) ?? parseFlame(await result(store.get(["flame", file, id])))];
  const flames = new Map(await Promise.all([...idsIn(found)].map(readFlame)));
  await restoreImages(file, flames.values());
  for (const [id, flame] of flames) ids.set(flame, id);
  const sessions = found
    .sort((a, b) => a.time - b.time)
    .map((each) => withFlames(each, (id) => /** @type {Flame} */ (flames.get(id))));
  return { sessions, keys, flames };
}

/**
 * Puts in the history what another tab has done meanwhile and not saved.
 * @param {Session} other
 */
function merge(other) {
  const known = new Set(worksOf(session).map((work) => work.revision));
  if (other.work.revision === other.saved || known.has(other.work.revision)) return;
  session.undo = [...session.undo, ...[...other.undo, other.work].filter((work) => !known.has(work.revision))];
  session.pinned = [...(session.pinned ?? []), ...(other.pinned ?? []), other.work.revision];
  toast("Two tabs were edited at once. Undo brings back the other edits.");
}

async function takeUp() {
  const before = essentials();
  const { sessions, keys, flames } = await readSessions();
  isBehind = !isSettled() || !isAs(before);
  if (!sessions.length || isBehind) return false;
  Object.assign(session, sessions.pop());
  sessions.forEach(merge);
  [kept, seen, stored] = [essentials(), new Set(keys), flames];
  return true;
}

let recalling = Promise.resolve(false);

/**
 * Takes up the stored session and says so, unless there is none or this tab is being edited. Calls go in turn, or the
 * second would take the first for an edit.
 */
export function recall() {
  recalling = recalling.then(takeUp, takeUp);
  return recalling;
}

// Each tab on the file holds this for as long as it is open.
navigator.locks.request(`tab ${file}`, { mode: "shared" }, () => new Promise(() => {}));

/** Deletes the flames, sounds and images that no session has, unless another tab may count on them. */
async function sweep() {
  const { held = [] } = await navigator.locks.query();
  const store = held.filter(({ name }) => name === `tab ${file}`).length === 1 && records("readwrite");
  if (!store) return;
  /** @type {StoredSession[]} */
  const sessions = await result(store.getAll(under("session", file)));
  const used = idsIn(sessions);
  const heard = new Set([...recordings.keys(), ...sessions.flatMap(worksOf).map((work) => work.reel?.sound?.id)]);
  for (const key of /** @type {string[][]} */ (await result(store.getAllKeys(under("sound", file))))) {
    if (!heard.has(key[2])) store.delete(key);
  }
  for (const key of /** @type {string[][]} */ (await result(store.getAllKeys(under("flame", file))))) {
    if (!used.has(key[2])) store.delete(key);
  }
  // Only then are all the stored flames known here.
  if ([...used].some((id) => !stored.has(id))) return;
  const shown = imagesIn([...stored.values(), ...session.work.flames]);
  for (const key of /** @type {string[][]} */ (await result(store.getAllKeys(under("image", file))))) {
    if (shown.has(key[2])) continue;
    store.delete(key);
    forgetImage(key[2]);
  }
}

const otherTabs = new BroadcastChannel(file);
/** @type {Work | undefined} */
let followed;

/** Whether it shows another tab's edit, and the user has not turned to this one since. */
export const isFollowing = () => session.work === followed;

async function catchUp() {
  if (!(await recall())) return;
  followed = session.work;
  look();
}

async function store() {
  /** @type {Map<string, Flame>} */
  const flames = new Map();
  const steps = { undo: latest(session.undo, storedSteps), redo: latest(session.redo, storedSteps) };
  const brief = withFlames({ ...session, ...steps }, (flame) => {
    flames.set(idOf(flame), flame);
    return idOf(flame);
  });
  const [key, replaced] = [["session", file, crypto.randomUUID()], [...seen]];
  seen.add(key);
  const isStored = await commit((all) => {
    for (const [id, flame] of flames) if (!stored.has(id)) all.put(JSON.stringify(flame), ["flame", file, id]);
    all.put({ ...brief, version: 2, time: Date.now() }, key);
    for (const old of replaced) all.delete(old);
  });
  if (!isStored) return;
  for (const old of replaced) seen.delete(old);
  stored = flames;
  otherTabs.postMessage("kept");
  await storeImages(file, flames.values());
  await Promise.all([sweep(), isBehind && catchUp()]);
}

export function keep() {
  const isUntouched = !session.undo.length && !session.redo.length && !Object.values(session.stamps).some(Boolean);
  if (isUntouched || isAs(kept)) return;
  kept = essentials();
  attempt(store);
}

otherTabs.onmessage = () => attempt(catchUp);
for (const turning of ["focus", "pointerdown", "keydown"]) {
  const lead = () => {
    if (!isFollowing()) return;
    followed = undefined;
    look();
  };
  addEventListener(turning, lead, { capture: true });
}
