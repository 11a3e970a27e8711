// Opening, copying and saving.

import { ask, Conflict, studio } from "./api.js";
import { field } from "./controls.js";
import { agree, attempt, box, element, hint, messageOf, toast } from "./dom.js";
import { idOf, recall } from "./storage.js";
import { isSaved, look, replace, session, storedFlame } from "./store.js";
import { forgetUpload, recallUpload } from "./uploads.js";

/**
 * The random flame that stands in when there is no file. Unless it is edited, it gives way to the first real one.
 * @type {Flame | undefined}
 */
let placeholder;

export const stem = () => session.work.name.replace(/\.[^.]*$/, "") || "flame";

/**
 * Says what is wrong with the others.
 * @param {Entry[]} entries
 */
export function flamesOf(entries) {
  const faults = entries.flatMap(({ error, unsupported }) =>
    error ? [error] : unsupported.map((what) => `Drawn without ${what}.`),
  );
  const distinct = [...new Set(faults)];
  const most = 4;
  if (distinct.length)
    toast(
      [...distinct.slice(0, most), ...(distinct.length > most ? [`And ${distinct.length - most} more.`] : [])].join(
        "\n",
      ),
      "error",
    );
  for (const entry of entries) if (entry.flame) idOf(entry.flame, entry.id);
  return entries.flatMap((entry) => (entry.flame ? [entry.flame] : []));
}

/** @param {ReadFile} file */
function workOf({ entries, path, name, writable }) {
  const isRead = !entries.length || entries.some((entry) => entry.flame);
  return { flames: flamesOf(entries), name, path: writable && isRead ? path : "", index: 0, hasUnknown: true };
}

/** Whether the stored work, which has no unsaved edits, is still the one to show. */
function isCurrent() {
  const { name, path } = session.work;
  const isOwn = path ? path === studio.path : name === studio.name;
  if (isOwn) return !studio.stamp || session.stamps[studio.path] === studio.stamp;
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return !studio.path || arrival?.type === "reload";
}

/** Takes up the stored session or the server's file, and says whether there was either. */
export async function resume() {
  const wasStored = await recall();
  if (wasStored && (!isSaved() || isCurrent())) {
    if (!isSaved()) toast("Your unsaved edits are back.");
    // A new server learns where these flames' images are. Should the file have gone, Save writes it anew.
    const { path } = session.work;
    if (path && path !== studio.path) await ask("recall_file", { path }).catch(() => {});
    return true;
  }
  const work = { ...workOf(studio), reel: session.work.reel, revision: Math.random() };
  if (wasStored) Object.assign(session, { undo: [...session.undo, session.work], redo: [] });
  if (!work.flames.length) placeholder = (await ask("breed", { seed: Date.now() % 2 ** 31 })).flame;
  session.work = { ...work, flames: placeholder ? [placeholder] : work.flames };
  Object.assign(session, { saved: work.revision, stamps: { ...session.stamps, [studio.path]: studio.stamp } });
  return work.flames.length > 0;
}

/**
 * Says whether the user agreed.
 * @param {Omit<Work, "revision">} work As a file has it. @param {Session["stamps"]} stamps
 */
export async function take(work, stamps = {}) {
  const warning = element("p", {}, `${session.work.name || "Untitled"} has edits that are not saved.`);
  if (!isSaved() && !(await agree("Discard your edits?", "Discard", warning))) return false;
  Object.assign(session, { saved: Math.random(), stamps: { ...session.stamps, ...stamps } });
  replace({ ...work, hasUnknown: true, revision: session.saved });
  return true;
}

/**
 * Opens a file on the server's machine, so that Save writes there.
 * @param {ReadFile} file @param {number} index Among the flames that could be read.
 */
export async function takeFile(file, index) {
  if (!file.stamp) throw new Error(`${file.path} is no longer there.`);
  const work = workOf(file);
  if (!work.flames.length) return;
  await take({ ...work, index: Math.min(index, work.flames.length - 1) }, { [file.path]: file.stamp });
}

/** What Revert reads: the work's own file, or else the command's. It is empty if there is none. */
export const revertPath = () => (session.stamps[session.work.path] ? session.work.path : studio.stamp && studio.path);

export async function revert() {
  const path = revertPath();
  await takeFile(await (path === studio.path ? ask("start") : ask("read", { path })), session.work.index);
}

/** @param {Flame[]} flames */
export function append(flames) {
  const kept = session.work.flames.filter((each) => each !== placeholder);
  if (flames.length) replace({ flames: [...kept, ...flames], index: kept.length });
}

export async function copyXml() {
  await navigator.clipboard.writeText(await ask("xml", { flames: [storedFlame()] }));
  toast("The flame is on the clipboard, as XML.");
}

/**
 * Asks before replacing a file. Gives nothing if the answer is no, and notes a yes in `body`.
 * @param {string} route @param {object} body
 */
export async function write(route, body) {
  try {
    return await ask(route, body);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    const replaces = await agree(
      "Replace the file?",
      "Replace",
      element("p", {}, `${error.message} What it holds now will be lost.`),
    );
    return replaces ? ask(route, Object.assign(body, { replace: true })) : undefined;
  }
}

export const whereFilesGo = () =>
  hint(`Files are written where the studio runs, in ${studio.folder} unless you give a folder.`);

/** It belongs in the top bar. */
export const saveProgress = Object.assign(box("row", "Saving", element("progress", { ariaLabel: "Saving" })), {
  hidden: true,
});

const dialects = {
  "": "Each flame's own, which loses nothing",
  jwildfire: "A copy for JWildfire",
  fractorium: "A copy for Fractorium",
  apophysis7x: "A copy for Apophysis 7X",
  flam3: "A copy for flam3",
};

/** Saves go in turn, or the second would take the first for another program's. */
let saving = Promise.resolve();

export function save(asks = false) {
  saving = saving.then(() => attempt(() => saveNow(asks)));
}

/** @param {boolean} asks */
async function saveNow(asks) {
  const { path } = session.work;
  if (path && !asks) return saveTo(path, session.stamps[path] ?? "");
  const name = element("input", { value: path || `${stem()}.flame`, spellcheck: false });
  const fault = element("p", { className: "mistake" });
  const options = Object.entries(dialects).map(([value, title]) => element("option", { value }, title));
  const dialect = element("select", { ariaLabel: "Format" }, ...options);
  const fields = [field("File", "", name), field("Format", "", dialect)];
  while (await agree("Save as", "Save", ...fields, fault, whereFilesGo())) {
    const target = /\.(flame|flam3|xml)$/i.test(name.value) ? name.value : `${name.value}.flame`;
    try {
      return await (dialect.value ? saveCopy(target, dialect.value) : saveTo(target, ""));
    } catch (error) {
      fault.textContent = messageOf(error);
    }
  }
}

/**
 * In parts, since a request's size is limited.
 * @param {Flame[]} flames
 */
async function shelve(flames) {
  /** @type {Record<string, Flame>} */
  let part = {};
  let size = 0;
  for (const [i, each] of flames.entries()) {
    part[idOf(each)] = each;
    size += JSON.stringify(each).length;
    if (size < 4e6 && i + 1 < flames.length) continue;
    await ask("shelve", { flames: part });
    [part, size] = [{}, 0];
  }
}

/**
 * Names the flames, and sends those that the server says it lacks.
 * @param {Work} work @param {string} path @param {string} stamp
 */
async function send({ flames, name, path: origin, hasUnknown = false }, path, stamp, dialect = "") {
  const body = {
    path,
    stamp,
    name,
    origin,
    dialect,
    has_unknown: hasUnknown,
    flames: flames.map((each) => idOf(each)),
  };
  saveProgress.hidden = false;
  try {
    if (!origin) await recallUpload(name);
    for (;;) {
      const answer = await write("save", body);
      if (!answer?.missing) return answer;
      const missing = new Set(answer.missing);
      await shelve(flames.filter((each) => missing.has(idOf(each))));
    }
  } finally {
    saveProgress.hidden = true;
  }
}

/**
 * The copy may lack something, so the work keeps its name and does not count as saved.
 * @param {string} path @param {string} dialect
 */
async function saveCopy(path, dialect) {
  const written = await send(session.work, path, "", dialect);
  if (!written) return;
  toast(`Saved a copy as ${written.path}`);
  if (written.lost.length) toast(`The copy lacks ${written.lost.join(", ")}.`, "error");
}

/** @param {string} path @param {string} stamp */
async function saveTo(path, stamp) {
  const { revision } = session.work;
  const written = await send(session.work, path, stamp);
  if (!written) return;
  // Undoing an edit does not undo the choice of a name.
  const { name: oldName, path: oldPath } = session.work;
  /** @param {Work} work */
  const renamed = (work) =>
    work.name === oldName && work.path === oldPath ? { ...work, name: written.name, path: written.path } : work;
  Object.assign(session, {
    work: renamed(session.work),
    undo: session.undo.map(renamed),
    redo: session.redo.map(renamed),
  });
  Object.assign(session, { saved: revision, stamps: { ...session.stamps, [written.path]: written.stamp } });
  const reason = `, since the program that wrote ${oldName} could not draw these edits. That file is unchanged.`;
  toast(`Saved ${written.path}${written.beside ? reason : ""}`);
  look();
  if (!oldPath) await forgetUpload(oldName);
}
