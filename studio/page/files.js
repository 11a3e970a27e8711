// Opening, pasting, copying and saving.

import { ask, Conflict, studio, upload } from "./api.js";
import { field } from "./controls.js";
import { agree, chooseFiles, element, hint, toast } from "./dom.js";
import { importPalettes } from "./palette_panel.js";
import { recall } from "./storage.js";
import { flame, isSaved, look, replace, session } from "./store.js";

/**
 * The random flame that stands in when there is no file. Unless it is edited, it gives way to the first real one.
 * @type {Flame | undefined}
 */
let placeholder;

/** @param {string} path */
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
export const stem = () => session.work.name.replace(/\.[^.]*$/, "") || "flame";

/**
 * Says what is wrong with the others.
 * @param {Entry[]} entries
 */
function flamesOf(entries) {
  const faults = entries.flatMap((entry) =>
    entry.flame ? entry.unsupported.map((what) => `Drawn without ${what}.`) : [entry.error],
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
  return entries.flatMap((entry) => (entry.flame ? [entry.flame] : []));
}

/** Takes up the stored session or the server's file, and says whether there was either. */
export async function resume() {
  const stored = await recall();
  if (stored) Object.assign(session, stored);
  const isCurrent =
    stored &&
    (!studio.stamp || stored.stamps[studio.path] === studio.stamp) &&
    (!studio.path || stored.work.name === baseName(studio.path));
  if (stored && (isCurrent || !isSaved())) {
    if (!isSaved()) toast("Your unsaved edits are back.");
    return true;
  }
  const flames = flamesOf(studio.entries);
  // Saving over a file of which a part was not read would lose that part.
  const isWhole = studio.writable && studio.entries.every((entry) => entry.flame && !entry.unsupported.length);
  const opened = { name: baseName(studio.path), path: isWhole ? studio.path : "", index: 0, revision: Math.random() };
  if (stored) session.undo.push(session.work);
  if (!flames.length) placeholder = (await ask("breed", { seed: Date.now() % 2 ** 31 })).flame;
  session.work = { ...opened, flames: placeholder ? [placeholder] : flames };
  Object.assign(session, { saved: opened.revision, stamps: { ...session.stamps, [studio.path]: studio.stamp } });
  return flames.length > 0;
}

/** @param {File[]} files */
export async function open(files) {
  const isPalette = (/** @type {File} */ file) => /\.(ugr|gradient|map)$/i.test(file.name);
  await importPalettes(files.filter(isPalette));
  const others = files.filter((file) => !isPalette(file));
  const flames = flamesOf((await Promise.all(others.map((file) => upload("open", file, file.name)))).flat());
  if (!flames.length) return;
  if (!isSaved()) toast("Undo brings back what you had not saved.");
  replace({ flames, index: 0, name: others[0].name, path: "" });
}

export const chooseAndOpen = async () => open(await chooseFiles(""));

/** @param {Flame[]} flames */
export function append(flames) {
  const kept = session.work.flames.filter((each) => each !== placeholder);
  if (flames.length) replace({ flames: [...kept, ...flames], index: kept.length });
}

/** @param {DataTransfer} data */
export async function paste(data) {
  const text = data.getData("text/plain");
  const content = data.files[0] ?? (text.trim() ? new Blob([text]) : null);
  if (content) append(flamesOf(await upload("open", content, "the clipboard")));
}

export async function copyXml() {
  await navigator.clipboard.writeText(await ask("xml", { flames: [flame()] }));
  toast("The flame is on the clipboard, as XML.");
}

/**
 * Asks before replacing a file. Gives nothing if the answer is no.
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
    return replaces ? ask(route, { ...body, replace: true }) : undefined;
  }
}

export const whereFilesGo = () =>
  hint(`Files are written where the studio runs, in ${studio.folder} unless you give a folder.`);

export async function save(asks = false) {
  let { path } = session.work;
  const stamp = path && !asks ? (session.stamps[path] ?? "") : "";
  if (!path || asks) {
    const name = element("input", { value: path || `${stem()}.flame`, spellcheck: false });
    if (!(await agree("Save as", "Save", field("File", "", name), whereFilesGo()))) return;
    path = /\.\w+$/.test(name.value) ? name.value : `${name.value}.flame`;
  }
  const { flames, revision } = session.work;
  const written = await write("save", { path, stamp, flames });
  if (!written) return;
  // Undoing an edit does not undo the choice of a name.
  const { name: oldName, path: oldPath } = session.work;
  /** @param {Work} work */
  const renamed = (work) =>
    work.name === oldName && work.path === oldPath
      ? { ...work, name: baseName(written.path), path: written.path }
      : work;
  Object.assign(session, {
    work: renamed(session.work),
    undo: session.undo.map(renamed),
    redo: session.redo.map(renamed),
  });
  Object.assign(session, { saved: revision, stamps: { ...session.stamps, [written.path]: written.stamp } });
  toast(`Saved ${written.path}`);
  look();
}
